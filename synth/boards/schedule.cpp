#include "synth/boards/schedule.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/budget.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/stats.hpp"
#include "base/text.hpp"
#include "kernel/arithmetic/decide.hpp"
#include "kernel/arithmetic/simplify.hpp"
#include "kernel/arithmetic/smt_terms.hpp"
#include "kernel/arithmetic/words.hpp"
#include "kernel/boards/plan_json.hpp"
#include "kernel/boards/verify.hpp"
#include "kernel/certificate/document.hpp"
#include "kernel/games/language/program.hpp"
#include "kernel/games/table.hpp"
#include "synth/boards/classes.hpp"
#include "synth/boards/planner.hpp"
#include "synth/boards/reopening.hpp"
#include "synth/boards/wrong_hints.hpp"
#include "synth/checked.hpp"

namespace synth::boards {
namespace {

/// Guesses are made from sizes that are so far above the least, and then so far.
constexpr int kNear = 2;
constexpr int kFar = 5;

void publish_checked(Certificate certificate, Json argument, std::vector<std::string> warnings,
                     const Settings& settings, const Publish& publish) {
  certificate.kind = ProofKind::kBoards;
  certificate.argument = std::make_shared<const Json>(std::move(argument));
  Findings findings = checked(std::move(certificate), settings, "invariant");
  findings.warnings = std::move(warnings);
  publish(findings);
}

class EverySize {
 public:
  /// The plans are for all values of the parameters that are `reopened` too.
  EverySize(const CompiledGame& game, std::vector<std::string> reopened, const Settings& settings)
      : game_(game),
        settings_(settings),
        reopened_(std::move(reopened)),
        open_(game, reopened_),
        shop_(open_.rules, settings.check.seed),
        exprs_(shop_.exprs) {
    settings_.long_run.reset();
  }

  /// Whether the plans that are found in so many steps leave only a few sizes.
  bool finds_plans_within(Count steps) {
    if (is_playable(shop_.rules)) shop_.ends_within(steps, [&] { find_plans(); });
    return few_are_left_;
  }

  void run(const Publish& publish) {
    constexpr std::size_t kMostSingles = 64;
    try {
      if (!few_are_left_) find_plans();
      const auto singles = sizes_left(kMostSingles);
      if (!singles) {
        tabulate();
        throw Stopped(Reason::kSolverGaveUp);
      }
      for (const Values& size : *singles) settle(size);
    } catch (const Stopped& stop) {
      throw Stopped(stop.reason, progress_);
    }
    const auto name = [&](Expr expr) {
      return exprs_.op(expr) == Op::kVariable ? smt_name(exprs_.variable(exprs_.newest(expr)).name) : "";
    };
    Certificate certificate{
        game_, {.answer = true, .condition = SmtPrinter(exprs_, name).truth(as_asked(wins_[Side::kHero]))}};
    certificate.also = std::move(also_);
    publish_checked(std::move(certificate), {{"reopened", reopened_}, {"singles", singles_}, {"plans", plans_}},
                    wrong_hints(shop_, game_, wins_), settings_, publish);
  }

 private:
  Expr left() { return exprs_.negation(exprs_.any({wins_[Side::kHero], wins_[Side::kFoe]})); }
  Expr plainly(Expr condition) { return simplified(exprs_, condition, shop_.rules.assumption); }

  /// With the values that the question gives.
  Expr as_asked(Expr condition) {
    Substitution given(exprs_);
    for (const auto& [variable, value] : open_.given) given.bind(variable, exprs_.constant(value));
    return simplified(exprs_, given(condition), given(shop_.rules.assumption));
  }
  bool is_asked_about(Expr sizes) {
    return open_.given.empty() || find_point(exprs_, exprs_.all({open_.asked, sizes, left()})).has_value();
  }

  void find_plans() {
    announce("looking for an invariant");
    Planner planner(shop_);
    const std::vector<Expr> usual = usual_classes(shop_);
    const std::vector<Expr> unusual = unusual_classes(shop_);
    const auto has_hints = [](const Place& place) { return !place.hints.empty(); };
    note_progress();
    // Hints may serve one side in one class, and the other in the rest.
    for (const Expr sizes :
         std::ranges::any_of(shop_.rules.places, has_hints) ? joined(usual, unusual) : std::vector<Expr>()) {
      if (!few_are_left_ && add(planner.hinted_plan_for(exprs_.all({sizes, left()}), kNear)) && !few_are_left_)
        add(planner.hinted_plan_for(left(), kNear));
    }
    std::vector<std::pair<Expr, int>> searches;
    for (const std::vector<Expr>& among : {usual, unusual}) {
      for (const int margin : {kNear, kFar}) {
        for (const Expr sizes : among) searches.emplace_back(sizes, margin);
      }
    }
    search_in_turns(planner, searches, usual.size());
  }

  /// A wrong idea may take long to fail, and a right one long to succeed. So each effort goes through the classes and
  /// margins at its own pace, and all get equal time. Each stays `lead` searches behind the lesser one.
  void search_in_turns(Planner& planner, const std::vector<std::pair<Expr, int>>& searches, std::size_t lead) {
    std::array<std::size_t, kEfforts> done{};
    std::array<Count, kEfforts> spent{};
    while (!few_are_left_ && done.back() < searches.size()) {
      int next = -1;
      for (int effort = 0; effort < kEfforts; ++effort) {
        const bool may_go = effort == 0 || done[effort - 1] >= std::min(done[effort] + lead, searches.size());
        if (may_go && done[effort] < searches.size() && (next < 0 || spent[effort] < spent[next])) next = effort;
      }
      const auto [sizes, margin] = searches[done[next]++];
      const Count before = shop_.calculator.steps;
      if (is_asked_about(sizes)) add(planner.plan_for(exprs_.all({sizes, left()}), margin, next));
      spent[next] += shop_.calculator.steps - before;
    }
  }

  bool add(std::optional<Plan> plan) {
    if (!plan || !is_asked_about(plan->where)) return false;
    plan->where = plainly(plan->where);
    plans_.push_back(plan_json(shop_.rules, *plan));
    wins_[plan->winner] = exprs_.any({wins_[plan->winner], plan->where});
    note_progress();
    return true;
  }

  /// Nothing where they are more than so many.
  std::optional<std::vector<Values>> sizes_left(std::size_t most) {
    if (open_.given.empty() && shop_.sizes_where(left()).size() > most) return std::nullopt;
    std::vector<Values> sizes;
    for (Expr rest = exprs_.all({open_.asked, left()}); sizes.size() <= most;) {
      const auto point = find_point(exprs_, rest);
      if (!point) {
        std::ranges::sort(sizes);
        return sizes;
      }
      sizes.emplace_back();
      for (const int variable : open_.open) sizes.back().push_back(At(exprs_, *point)(exprs_.read(variable)));
      rest = exprs_.all({rest, exprs_.negation(is_size(shop_.rules, open_.whole_size(sizes.back())))});
    }
    return std::nullopt;
  }

  Certificate solved_at(const Values& size) {
    const Json question = question_at(game_, size);
    const Findings findings = ask(read_question(Field(question, "the question")), settings_);
    if (!findings.verdict().answer) throw Stopped(findings.reason);
    return findings.certificate.value();
  }

  void settle(const Values& size) {
    const Side winner = winner_if(also_.emplace_back(solved_at(size)).claim.answer.value());
    wins_[winner] = exprs_.any({wins_[winner], is_size(shop_.rules, open_.whole_size(size))});
    Json& values = singles_.emplace_back(Json::array());
    for (const Rational& value : size) values.push_back(value.text());
    note_progress();
  }

  void note_progress() {
    constexpr std::size_t kFewSingles = 6;
    few_are_left_ = sizes_left(kFewSingles).has_value();
    std::vector<std::string> parts;
    for (const Side side : {Side::kHero, Side::kFoe}) {
      if (wins_[side] == kZero) continue;
      parts.push_back(fmt::format("{} {} where {}", game_.player(Side::kHero),
                                  side == Side::kHero ? "wins" : "cannot win",
                                  condition_words(exprs_, as_asked(wins_[side]))));
    }
    progress_ = parts.empty() ? "no class of sizes is proved"
                              : printable(fmt::format("proved so far: {}", fmt::join(parts, "; ")));
  }

  /// The least sizes that no plan covers, one by one, until one takes long.
  void tabulate() {
    constexpr std::size_t kMostEntries = 16;
    constexpr double kSecondsForOne = 1;
    std::vector<Size> sizes = shop_.sizes_where(left());
    sizes.resize(std::min(sizes.size(), kMostEntries));
    for (const Size& size : sizes) {
      Values values;
      for (const double value : size.values) values.push_back(Rational::of(std::llround(value)));
      std::optional<bool> wins;
      try {
        within_seconds(kSecondsForOne, [&] { wins = solved_at(values).claim.answer; });
      } catch (const Stopped&) {
        return;
      }
      if (&size == sizes.data()) progress_ += "\nThe least of the other sizes, one by one:";
      progress_ += printable(fmt::format("  {}: {} {}", size_words(shop_.rules, size.values), game_.player(Side::kHero),
                                         wins == true ? "wins" : "cannot win"))
                       .insert(0, "\n");
    }
  }

  const CompiledGame& game_;
  Settings settings_;
  std::vector<std::string> reopened_;
  OpenRules open_;
  Workshop shop_;
  Exprs& exprs_;
  /// Where each side is known to win.
  Both<Side, Expr> wins_{{kZero, kZero}};
  Json plans_ = Json::array();
  Json singles_ = Json::array();
  std::vector<Certificate> also_;
  bool few_are_left_ = false;
  std::string progress_;
};

std::optional<Plan> plan_around(Workshop& shop, const Numbers& size) {
  Planner planner(shop);
  for (const Expr sizes : classes_around(shop, size)) {
    auto plan = planner.plan_for(sizes, kNear, 0);
    if (Position at = shop.calculator.before_start(size); plan && shop.calculator.holds(at, plan->where)) return plan;
  }
  return std::nullopt;
}

}  // namespace

bool has_open_size(const Rules& rules) { return !rules.arrays.empty(); }

void decide_every_size(const CompiledGame& game, const Settings& settings, const Publish& publish) {
  if (settings.method != Method::kAuto || game.bound < kEver)
    throw InputError("a board of open size takes no --method, --depth or --shortest: --set its size for those");
  if (!is_playable(game.rules()))
    throw InputError(
        "a board of open size needs at most 5 open parameters, all whole, picks with finitely many choices, and no "
        "'often'");
  Rules rules = game.rules();
  if (!find_point(rules.exprs, rules.assumption))
    throw InputError("no values of the open parameters meet their 'where'");
  // A board such as 100 by n has no small cases to guess on.
  constexpr Count kBriefSteps = 200'000'000;
  if (std::vector<std::string> sides = long_sides(game); !sides.empty()) {
    EverySize wider(game, std::move(sides), settings);
    if (wider.finds_plans_within(kBriefSteps)) return wider.run(publish);
  }
  EverySize(game, {}, settings).run(publish);
}

bool decided_by_plan(const CompiledGame& game, const Settings& settings, const Publish& publish) {
  constexpr Count kMostSteps = 30'000'000;
  const Source source = game.source();
  const auto* program = std::get_if<std::shared_ptr<const language::Program>>(&source);
  if (settings.method != Method::kAuto || settings.long_run || program == nullptr || game.bound < kEver ||
      !game.opening().empty() || !game.rules().finite())
    return false;
  Json argument;
  Certificate certificate{game};
  try {
    const std::vector<std::string> names = worth_reopening(**program);
    if (names.empty()) return false;
    OpenRules open(game, names);
    if (!has_open_size(open.rules) || !is_playable(open.rules)) return false;
    Workshop shop(std::move(open.rules), settings.check.seed);
    shop.calculator.most_steps = kMostSteps;
    Numbers size;
    for (const auto& [variable, value] : open.given) size.push_back(value.approximate());
    const auto plan = plan_around(shop, size);
    if (!plan) return false;
    argument = {
        {"reopened", names}, {"singles", Json::array()}, {"plans", Json::array({plan_json(shop.rules, *plan)})}};
    certificate.claim.answer = plan->winner == Side::kHero;
  } catch (const OutOfSteps&) {
    return false;
  } catch (const InputError&) {
    // The source cannot be read with those parameters open.
    return false;
  }
  publish_checked(std::move(certificate), std::move(argument), {}, settings, publish);
  return true;
}

}  // namespace synth::boards
