// Which engine runs when, on a monotone game.
#include <fmt/format.h>

#include <cmath>

#include "base/budget.hpp"
#include "kernel/monotone/verify.hpp"
#include "kernel/templates/templates.hpp"
#include "synth/bounds.hpp"
#include "synth/schedules.hpp"
#include "synth/search/search.hpp"
#include "synth/specialist.hpp"
#include "synth/template_race.hpp"
#include "synth/template_solver.hpp"
#include "synth/tiling.hpp"

namespace synth {
namespace {

class ArenaNotes final : public SearchNotes {
 public:
  explicit ArenaNotes(const Arena& arena) : facts_(arena.all_facts()) {}
  [[nodiscard]] Bits all_facts() const override { return facts_; }

 private:
  Bits facts_;
};

class ArenaSchedule {
 public:
  ArenaSchedule(const ArenaGame& game, const Settings& settings, const Publish& publish)
      : game_(game),
        specialist_(specialist_of(game)),
        settings_(settings),
        solvers_(settings.solver.value_or(Backend::kCadical), settings.check.seed),
        bounds_(game, settings, solvers_, publish),
        race_(specialist_.templates, solvers_,
              settings.method == Method::kAuto ? kGatesInAMoment : std::numeric_limits<double>::max()) {}

  /// Throws `Stopped` unless it has published the answer.
  void run() {
    if (settings_.method == Method::kQbf) {
      while (!decided()) solve_unrolled(bounds_.next());
      return;
    }
    if (const auto engine = path_engine()) {
      bounds_.accept(engine->run(std::numeric_limits<double>::infinity()).value(), "search");
      return;
    }
    double effort = kFirstEffort;
    if (uses_templates()) {
      // A bound from counting stays where a limit strikes.
      if (!game_.bound || make_referee(game_)->winner()) count();
      if (auto tiled =
              settings_.method == Method::kAuto && !decided() ? tiled_partition(game_, solvers_) : std::nullopt)
        bounds_.accept(*std::move(tiled), "template");
      if (settings_.method == Method::kAuto) bound_by_leaves(Side::kHero);
      if (settings_.method == Method::kAuto && specialist_.template_patience < kPatienceOfLargeBoard)
        bound_by_leaves(Side::kFoe);
      anneal(specialist_.template_patience);
      run_templates(std::max(effort, specialist_.template_patience));
      if (game_.bound && !decided()) count();
    }
    // Templates and search take turns, for neither can tell in advance that it will fail.
    for (; !decided(); effort *= 2) {
      if (settings_.method != Method::kTemplate) run_search(effort);
      if (settings_.method != Method::kTemplate) run_threats(effort);
      if (uses_templates()) anneal(std::max(effort, specialist_.template_patience));
      if (decided() || !uses_templates()) continue;
      if (race_.finished() && settings_.method == Method::kTemplate)
        throw race_.too_large().value_or(Stopped(Reason::kNoTemplate));
      if (race_.finished() && search_too_large_) throw *search_too_large_;
      run_templates(effort);
    }
  }

 private:
  static constexpr double kGatesInAMoment = 2e6;
  /// Past this, the greedy bound takes longer than the templates do.
  static constexpr double kPatienceOfLargeBoard = 1e5;
  static constexpr double kFirstEffort = 1000;

  [[nodiscard]] bool uses_templates() const { return settings_.method != Method::kSearch; }
  [[nodiscard]] bool decided() const { return bounds_.decided(); }
  void count() {
    const Template counting{std::string(kCounting), {}};
    if (game_.bound) {
      if (const auto winner = counting_winner(game_)) bounds_.accept({*game_.bound, *winner, counting}, "counting");
      return;
    }
    for (const Side side : {bounds_.low_side(), other(bounds_.low_side())}) {
      if (side != bounds_.low_side() && !game_.hero_wins_low_bounds()) continue;
      bounds_.walk(side == bounds_.low_side() ? 0 : game_.last_bound(), side, "counting", [&](Count bound) {
        return counting_winner(*at_bound(game_, bound)) == side ? std::optional(counting) : std::nullopt;
      });
    }
  }

  /// The search may never get far, but its leaves give a fair bound at once, which spares the templates a long ladder.
  /// The foe's tightest bound of all is left to them.
  void bound_by_leaves(Side side) {
    if (game_.bound || !specialist_.tight_templates_are_smaller) return;
    const auto [low, high] = bounds_.open();
    bounds_.walk(side == Side::kHero ? low : high, side, "template", [&](Count bound) -> std::optional<Template> {
      if (side == Side::kFoe && bound <= specialist_.best_template_bound(side)) return std::nullopt;
      const ArenaTools tools = specialist_.tools(bound);
      const auto leaf = tools.arena->plies() == 0 ? std::nullopt : tools.guide()->leaf(tools.arena->start(), side);
      return leaf ? std::optional(leaf->strategy) : std::nullopt;
    });
  }

  void run_templates(double effort) {
    while (!decided()) {
      announce("looking for templates");
      const auto [low, high] = bounds_.open();
      for (const Side side : {Side::kHero, Side::kFoe}) {
        const Count best = specialist_.best_template_bound(side);
        const Count least = side == bounds_.low_side() ? low : high;
        if (game_.bound && (side == bounds_.low_side() ? best < least : best > least)) {
          race_.aim(side, least, least);
        } else if (game_.bound) {
          race_.aim(side, specialist_.tight_templates_are_smaller ? best : least, least);
        } else {
          const bool useful = low <= high && (side == bounds_.low_side() ? best >= low : best <= high);
          race_.aim(side, std::clamp(best, low, std::max(low, high)), useful ? std::optional(least) : std::nullopt);
        }
      }
      auto proof = race_.run(effort);
      if (!proof) return;
      // With nothing to put in it, a template is just counting.
      if (proof->whole->groups.empty() && counting_winner(*at_bound(game_, proof->bound)) == proof->winner)
        proof->whole->kind = kCounting;
      const bool counted = proof->whole->kind == kCounting;
      bounds_.accept(*std::move(proof), counted ? "counting" : "template");
    }
  }

  [[nodiscard]] std::optional<Path> folder_for(std::string_view engine) const {
    return settings_.long_run ? std::optional(settings_.long_run->folder /
                                              fmt::format("{}-{:016x}", engine, fingerprint(dump(game_.json()))))
                              : std::nullopt;
  }

  std::unique_ptr<BestFirst> path_engine() {
    if (settings_.method == Method::kTemplate) return nullptr;
    auto engine = specialist_.connections(settings_.check.threads, folder_for("connections"));
    if (engine && settings_.long_run && settings_.long_run->run_jobs)
      bounds_.warn("a search by connections is not split, so it ran on this machine's threads");
    return engine;
  }

  /// Only for a question that the lemma search has not answered quickly.
  void run_threats(double effort) {
    constexpr double kLateEnough = 2 * kFirstEffort;
    constexpr double kPositionsInEffort = 150;
    if (decided() || effort < kLateEnough || search_too_large_) return;
    if (effort == kLateEnough) threats_ = specialist_.threats(settings_.check.threads, folder_for("threats"));
    if (auto proof = threats_ ? threats_->run(effort * kPositionsInEffort) : std::nullopt)
      bounds_.accept(*std::move(proof), "search");
  }

  void anneal(double effort) {
    constexpr double kStepsInEffort = 150;
    // A bound is taken after each slice of a turn, so that a limit loses little.
    constexpr Count kStepsInSlice = 200'000;
    if (decided()) return;
    const auto [low, high] = bounds_.open();
    const Count goal = std::max(low, specialist_.best_template_bound(Side::kFoe));
    if (high < goal) return;
    if (!annealer_) annealer_ = specialist_.annealer(settings_.check.seed);
    if (!annealer_) return;
    // It cannot tell that it has the best partition already, so in a long run its turns grow slower than the search's.
    const double turn = std::min(effort, 2 * std::sqrt(effort * specialist_.template_patience));
    for (auto left = static_cast<Count>(turn * kStepsInEffort); left > 0; left -= kStepsInSlice) {
      announce("improving the partition");
      Proof proof = annealer_->run(std::min(left, kStepsInSlice), goal);
      const Count reached = proof.bound;
      if (reached <= bounds_.open().second) bounds_.accept(std::move(proof), "template");
      if (reached <= goal) return;
    }
  }

  void solve_unrolled(Count bound) {
    announce(fmt::format("solving the QBF at {}", bound));
    const ArenaTools tools = specialist_.tools(bound);
    const Plies plies = tools.plies();
    require_room_to_solve(plies.gates, "the unrolled formula");
    Proof proof = Search(tools.guide, tools.symmetries(), solvers_, 1, kShareForLemmas * spare_memory(), plies)
                      .run(std::numeric_limits<double>::infinity())
                      .value();
    proof.bound = bound;
    bounds_.accept(std::move(proof), "qbf");
  }

  void run_search(double effort) {
    while (!decided() && !search_too_large_) {
      const Count bound = bounds_.next();
      try {
        if (!search_ || searched_bound_ != bound) {
          search_.reset();
          const ArenaTools tools = specialist_.tools(bound);
          search_.emplace(tools.guide, tools.symmetries(), solvers_, settings_.check.threads,
                          kShareForLemmas * spare_memory());
          if (settings_.long_run) {
            const Json question = at_bound(game_, bound)->json();
            search_->keep_in(*settings_.long_run, {question, false}, std::make_unique<ArenaNotes>(*tools.arena));
            search_->set_question(question);
          }
          searched_bound_ = bound;
          positions_in_conflict_ = tools.guide()->positions_in_conflict();
        }
        announce(fmt::format("searching at {}", bound));
        auto proof = search_->run(effort * positions_in_conflict_);
        if (!proof) return;
        search_.reset();
        proof->bound = bound;
        bounds_.accept(*std::move(proof), "search");
      } catch (const Stopped& stop) {
        poll();
        if (!uses_templates()) throw;
        search_.reset();
        search_too_large_ = stop;
      }
    }
  }

  const ArenaGame& game_;
  Specialist specialist_;
  const Settings& settings_;
  SatSolvers solvers_;
  Bounds bounds_;
  TemplateRace race_;
  std::optional<Search> search_;
  std::unique_ptr<BestFirst> threats_;
  std::unique_ptr<PartitionAnnealer> annealer_;
  Count searched_bound_ = 0;
  double positions_in_conflict_ = 1;
  std::optional<Stopped> search_too_large_;
};

}  // namespace

void decide(const ArenaGame& game, const Settings& settings, const Publish& publish) {
  if (settings.method == Method::kAttractor)
    throw InputError("--method attractor is for games over whole numbers and reals");
  ArenaSchedule(game, settings, publish).run();
}

}  // namespace synth
