// The dispatch for finite games: which engine runs when, and how an open question closes in on its value.
#pragma once

#include <fmt/format.h>

#include "base/budget.hpp"
#include "synth/ask.hpp"
#include "synth/qbf.hpp"
#include "synth/search/search.hpp"
#include "synth/template_race.hpp"

namespace synth {

template <FiniteGame Game>
class FiniteDispatch {
 public:
  FiniteDispatch(const Game& game, const Settings& settings, const Publish& publish)
      : game_(game),
        settings_(settings),
        publish_(publish),
        solvers_(settings.solver.value_or(Backend::kCadical), settings.check.seed),
        race_([this](Side side, Count bound) { return templates_of(with_bound(game_, bound), side); }, solvers_,
              settings.method == Method::kAuto ? kGatesInAMoment : std::numeric_limits<double>::max()) {}

  /// Throws `Stopped` unless it has published the answer.
  void run() {
    if (settings_.method == Method::kQbf) {
      while (!decided()) solve_unrolled(next_bound());
      return;
    }
    double effort = kFirstEffort;
    if (uses_templates()) {
      // A bound from counting stays where a limit strikes.
      if (!game_.bound || make_referee(game_)->winner()) count();
      if (settings_.method == Method::kAuto) bound_from_above();
      run_templates(std::max(effort, template_patience(game_)));
      if (game_.bound && !decided()) count();
    }
    // Templates and search take turns, for neither can tell in advance that it will fail.
    for (; !decided(); effort *= 2) {
      if (settings_.method != Method::kTemplate) run_search(effort);
      if (decided() || !uses_templates()) continue;
      if (race_.finished() && settings_.method == Method::kTemplate)
        throw race_.too_large().value_or(Stopped(Reason::kNoTemplate));
      if (race_.finished() && search_too_large_) throw *search_too_large_;
      run_templates(effort);
    }
  }

 private:
  static constexpr double kGatesInAMoment = 2e6;
  static constexpr double kFirstEffort = 1000;

  [[nodiscard]] bool uses_templates() const { return settings_.method != Method::kSearch; }
  [[nodiscard]] bool decided() const { return findings_.verdict().answer.has_value(); }
  /// The side that wins where the bound is low.
  static constexpr Side kLow = winner_if(Game::kHeroWinsLowBounds);

  /// The bounds that no proof covers yet.
  [[nodiscard]] std::pair<Count, Count> open_bounds() const {
    if (game_.bound) return {*game_.bound, *game_.bound};
    const Proof* low = proof_for(proofs_, kLow);
    const Proof* high = proof_for(proofs_, other(kLow));
    return {low != nullptr ? low->bound + 1 : 0, high != nullptr ? high->bound - 1 : game_.last_bound()};
  }

  /// Low bounds are the cheap ones. Near the end of a game all cost about the same, so the last goes first.
  [[nodiscard]] Count next_bound() const {
    const auto [low, high] = open_bounds();
    if (low > high)
      throw Stopped(Reason::kSolverGaveUp, fmt::format("no question may name a bound past {}", kMostCount));
    return !Game::kHeroWinsLowBounds && high == game_.last_bound() && 3 * low > 2 * high ? high : low;
  }

  void accept(Proof proof, const std::string& method) {
    announce("checking the proof");
    if (game_.bound) proof.bound = *game_.bound;
    const Side side = proof.winner;
    validations_[side] = check_proof(game_, proof, settings_.check);
    methods_[side] = method;
    std::erase_if(proofs_, [&](const auto& old) { return old->winner == side; });
    proofs_.insert(side == Side::kHero ? proofs_.begin() : proofs_.end(),
                   std::make_shared<const Proof>(std::move(proof)));
    findings_ = {.certificate = Certificate{Proved<Game>{game_, proofs_}, verdict_of(game_, proofs_)},
                 .solver = solvers_.called()};
    for (const auto& kept : proofs_)
      add_validation(findings_.validation, validations_[kept->winner], game_, proofs_, kept->winner);
    for (const char* name : {"counting", "template", "qbf", "search"}) {
      if (std::ranges::count(methods_.values, name) > 0) findings_.method = name;
    }
    publish_(findings_);
  }

  /// Walks in from one end in doubling and then halving steps, while `wins` has a closed form for the side.
  void walk(Count bound, Side side, const std::string& method,
            const std::function<std::optional<Template>(const Game&)>& wins) {
    std::optional<Template> best = decided() ? std::nullopt : wins(with_bound(game_, bound));
    for (Count step = 1; best && step > 0;) {
      const Count next = side == kLow ? bound + step : bound - step;
      const auto found = next >= 0 && next <= game_.last_bound() ? wins(with_bound(game_, next)) : std::nullopt;
      step = found ? 2 * step : step / 2;
      if (found) std::tie(bound, best) = std::pair(next, found);
    }
    if (best) accept({bound, side, best}, method);
  }

  void count() {
    const Template counting{std::string(kCounting), {}};
    if (game_.bound) {
      if (const auto winner = counting_winner(game_)) accept({*game_.bound, *winner, counting}, "counting");
      return;
    }
    for (const Side side : {kLow, other(kLow)}) {
      if (side != kLow && !Game::kHeroWinsLowBounds) continue;
      walk(side == kLow ? 0 : game_.last_bound(), side, "counting", [&](const Game& bounded) {
        return counting_winner(bounded) == side ? std::optional(counting) : std::nullopt;
      });
    }
  }

  /// The search closes in from below, and may never get far. Its leaves give a fair upper bound at once,
  /// which spares the templates a long ladder. The tightest bound of all is left to them.
  void bound_from_above() {
    if (game_.bound || !kTightTemplatesAreSmaller<Game>) return;
    walk(open_bounds().second, Side::kFoe, "search", [](const Game& bounded) -> std::optional<Template> {
      if (bounded.bound <= best_template_bound(bounded, Side::kFoe)) return std::nullopt;
      const auto arena = make_arena(bounded);
      const auto leaf = arena->plies() == 0 ? std::nullopt : make_guide(*arena)->leaf(arena->start());
      return leaf && leaf->winner == Side::kFoe ? std::optional(leaf->strategy) : std::nullopt;
    });
  }

  void run_templates(double effort) {
    while (!decided()) {
      announce("looking for templates");
      const auto [low, high] = open_bounds();
      for (const Side side : {Side::kHero, Side::kFoe}) {
        const Count best = best_template_bound(game_, side);
        const Count least = side == kLow ? low : high;
        if (game_.bound && (side == kLow ? best < least : best > least)) {
          race_.aim(side, least, least);
        } else if (game_.bound) {
          race_.aim(side, kTightTemplatesAreSmaller<Game> ? best : least, least);
        } else {
          const bool useful = low <= high && (side == kLow ? best >= low : best <= high);
          race_.aim(side, std::clamp(best, low, std::max(low, high)), useful ? std::optional(least) : std::nullopt);
        }
      }
      auto proof = race_.run(effort);
      if (!proof) return;
      // With nothing to put in it, a template is just counting.
      if (proof->whole->groups.empty() && counting_winner(with_bound(game_, proof->bound)) == proof->winner)
        proof->whole->kind = kCounting;
      const bool counted = proof->whole->kind == kCounting;
      accept(*std::move(proof), counted ? "counting" : "template");
    }
  }

  void solve_unrolled(Count bound) {
    announce(fmt::format("solving the QBF at {}", bound));
    const auto arena = make_arena(with_bound(game_, bound));
    Proof proof = solve_qbf(plies_of(*arena), *make_guide(*arena), symmetries_of(*arena), solvers_);
    proof.bound = bound;
    accept(std::move(proof), "qbf");
  }

  void run_search(double effort) {
    // The rest is for the table, and for the proof as it is copied out.
    constexpr double kShareForLemmas = 0.35;
    while (!decided() && !search_too_large_) {
      const Count bound = next_bound();
      try {
        announce(fmt::format("searching at {}", bound));
        if (!search_ || searched_bound_ != bound) {
          search_.reset();
          const auto arena = make_arena(with_bound(game_, bound));
          search_.emplace([&] { return make_guide(*arena); }, symmetries_of(*arena), solvers_, settings_.check.threads,
                          kShareForLemmas * spare_memory());
          searched_bound_ = bound;
          positions_in_conflict_ = make_guide(*arena)->positions_in_conflict();
        }
        auto proof = search_->run(effort * positions_in_conflict_);
        if (!proof) return;
        search_.reset();
        proof->bound = bound;
        accept(*std::move(proof), "search");
      } catch (const Stopped& stop) {
        poll();
        if (!uses_templates()) throw;
        search_.reset();
        search_too_large_ = stop;
      }
    }
  }

  const Game& game_;
  const Settings& settings_;
  const Publish& publish_;
  SatSolvers solvers_;
  TemplateRace race_;
  std::optional<Search> search_;
  Count searched_bound_ = 0;
  double positions_in_conflict_ = 1;
  std::optional<Stopped> search_too_large_;
  Proofs proofs_;
  Both<Side, Validation> validations_;
  Both<Side, std::string> methods_;
  Findings findings_;
};

template <FiniteGame Game>
void decide(const Game& game, const Settings& settings, const Publish& publish) {
  FiniteDispatch<Game>(game, settings, publish).run();
}

}  // namespace synth
