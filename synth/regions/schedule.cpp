// From the engine's proofs to a checked answer, and what there is to say without one.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/budget.hpp"
#include "base/lists.hpp"
#include "kernel/arithmetic/decide.hpp"
#include "kernel/arithmetic/smt_terms.hpp"
#include "kernel/arithmetic/words.hpp"
#include "strategy/region_player.hpp"
#include "synth/checked.hpp"
#include "synth/endless/engine.hpp"
#include "synth/numbers/claims.hpp"
#include "synth/numbers/engine.hpp"
#include "synth/numbers/hints.hpp"
#include "synth/regions/adoption.hpp"
#include "synth/regions/engine.hpp"
#include "synth/regions/levels.hpp"
#include "synth/regions/likely_moves.hpp"
#include "synth/schedules.hpp"

namespace synth {
namespace {

Expr plainly(Rules& rules, Expr condition) { return simplified(rules.exprs, condition, rules.assumption); }

/// The same condition as a list of values, where it holds only at isolated values of one real parameter.
/// With `unfolds_runs`, equal steps between two ends are listed too.
std::optional<Expr> as_points(Rules& rules, Expr condition, bool unfolds_runs) {
  constexpr int kFar = 1'000'000;
  Exprs& exprs = rules.exprs;
  const Expr parameter = exprs.read(rules.parameters[0]);
  if (rules.parameters.size() > 1 || exprs.range(parameter).whole) return std::nullopt;
  Expr points = kZero;
  while (const auto point = find_point(exprs, exprs.all({rules.assumption, condition, exprs.negation(points)}))) {
    const Rational value = At(exprs, *point)(parameter);
    const Expr here = exprs.equal(parameter, exprs.constant(value));
    const auto within = [&](const Rational& distance) {
      return exprs.between(exprs.constant(value - distance), parameter, exprs.constant(value + distance));
    };
    const Expr spoils = unfolds_runs ? exprs.any({within(Rational(1) / kFar), exprs.negation(within(kFar))}) : kOne;
    const Expr cell = exprs.all(tightest(exprs, cube_at(exprs, condition, *point), *point));
    if (find_point(exprs, exprs.all({rules.assumption, cell, spoils, exprs.negation(here)}))) return std::nullopt;
    points = exprs.any({points, here});
  }
  return points;
}

Verdict claim_of(Regions& regions, bool unfolds_runs = false) {
  Rules& rules = regions.rules;
  const RegionProof& first = regions.proofs[0];
  if (rules.parameters.empty()) return {first.winner == Side::kHero};
  const Expr start = start_of(rules.exprs, first);
  const Expr hero_wins = first.winner == Side::kHero ? start : rules.exprs.negation(start);
  const std::optional<Expr> points = as_points(rules, hero_wins, unfolds_runs);
  return claim_where(rules.exprs, points ? *points : shortest_form(rules, plainly(rules, hero_wins)));
}

/// The values that are settled, each side's checked, and then any guess.
std::string progress_of(const CompiledGame& game, Rules& rules, const RegionEngine& engine, int threads) {
  std::string text;
  for (const Side side : {Side::kHero, Side::kFoe}) {
    const Expr start = start_of(rules.exprs, engine.so_far(side));
    if (start == kZero) continue;
    check_region_proof(rules, engine.so_far(side), threads);
    text +=
        fmt::format("{}proved so far: {} {} where {}", text.empty() ? "" : "; ", game.player(Side::kHero),
                    side == Side::kHero ? "wins" : "cannot win", condition_words(rules.exprs, plainly(rules, start)));
  }
  if (engine.guess())
    text += fmt::format("; a guess: {} wins exactly where {}", game.player(Side::kHero),
                        condition_words(rules.exprs, plainly(rules, *engine.guess())));
  return text.substr(text.starts_with("; ") ? 2 : 0);
}

/// Plays the strategies against each other on the literal rules, which know the fault's line.
std::string fault_between(const CompiledGame& game, Rules& rules, const std::vector<RegionProof>& strategies) {
  Exprs& exprs = rules.exprs;
  const Expr both_apply = exprs.all({rules.assumption, start_of(exprs, strategies[0]), start_of(exprs, strategies[1])});
  At start(exprs, find_point(exprs, both_apply).value());
  Values parameters;
  std::string where;
  for (const int variable : rules.parameters) {
    parameters.push_back(start(exprs.read(variable)));
    where += fmt::format("{} = {}, ", printable(exprs.variable(variable).name), parameters.back().text());
  }
  Both<Side, std::unique_ptr<Player>> players;
  for (const RegionProof& strategy : strategies) players[strategy.winner] = region_player(rules, strategy, parameters);
  const auto referee = make_referee(game, parameters);
  std::vector<std::string> moves;
  while (!referee->winner()) {
    const Side mover = referee->mover();
    const Move move = players[mover]->choose(*referee);
    players[other(mover)]->observe(*referee, move);
    moves.push_back(printable(game.player(mover) + " " + referee->spell(move)));
    referee->play(move);
  }
  invariant(referee->fault().has_value(), "the literal rules have the fault that the compiled rules have");
  return fmt::format("{}\n{}{}", *referee->fault(), where.empty() ? "" : "with " + where,
                     moves.empty() ? "before any pick" : fmt::format("after the picks: {}", fmt::join(moves, "; ")));
}

/// Nothing where so many questions did not suffice.
std::optional<Regions> by_guesses(const CompiledGame& game, const CheckOptions& options, Count most_questions,
                                  std::function<void(Count)> meanwhile = nullptr,
                                  const std::map<int, std::string>& wrong_hints = {}) {
  constexpr int kRoundsWorthTelling = 3;
  Regions regions(game);
  set_aside(regions.rules, wrong_hints);
  std::string progress;
  try {
    if (game.goes_by_colours()) {
      regions.proofs = endless_proofs(regions.rules, options.seed, most_questions);
      return regions;
    }
    RegionEngine engine(regions.rules, options.seed, most_questions);
    engine.take_turns_with(std::move(meanwhile));
    for (int round = 1; regions.proofs.empty(); ++round) {
      regions.proofs = engine.advance().value_or(std::vector<RegionProof>());
      if (regions.proofs.empty() && !regions.rules.parameters.empty() && (round == 2 || round == kRoundsWorthTelling))
        progress = progress_of(game, regions.rules, engine, options.threads);
    }
  } catch (const OutOfQuestions&) {
    return std::nullopt;
  } catch (const OnlyFaults& faults) {
    throw InputError("neither player has a strategy that avoids the faults of the game. One is\n" +
                     fault_between(game, regions.rules, faults.strategies));
  } catch (const Stopped& stop) {
    throw Stopped(stop.reason, progress.empty() ? stop.what() : progress);
  }
  return regions;
}

Certificate certificate_by(const CompiledGame& game, const Regions& regions, const Verdict& claim) {
  return {game, claim, {}, ProofKind::kRegions, std::make_shared<const Json>(regions_json(regions))};
}

/// The graphs have the same variables, as far as the expression reads them.
Expr copied(const Exprs& from, Expr expr, Exprs& to) {
  if (from.is_constant(expr)) return to.constant(from.value(expr));
  if (from.op(expr) == Op::kVariable) return to.read(from.newest(expr));
  std::vector<Expr> operands = from.operands(expr);
  for (Expr& operand : operands) operand = copied(from, operand, to);
  return to.make(from.op(expr), std::move(operands));
}

/// For a game with no bound. The fixpoints and the guesses from small cases take turns, each with about as much work.
class UnboundedRace {
 public:
  UnboundedRace(const CompiledGame& game, const Settings& settings, Count most_questions)
      : game_(game), settings_(settings), most_questions_(most_questions) {
    try {
      if (settings.method == Method::kAuto) numbers_.emplace(game);
    } catch (const NoAutomaton&) {
      numbers_.reset();
    }
  }

  std::optional<Findings> run() {
    std::optional<Findings> findings;
    try {
      linear_ = is_linear();
      const auto has_hint = [](const Place& place) { return !place.hints.empty(); };
      if (settings_.method == Method::kAuto && std::ranges::any_of(game_.rules().places, has_hint)) try_hints();
      findings = linear_ ? by_both() : by_numbers_alone();
    } catch (const Overtaken& guess) {
      findings = guess.findings;
    } catch (const Stopped& stop) {
      std::vector<std::string> details = joined({stop.what(), numbers_ ? numbers_->progress : ""}, warnings());
      std::erase(details, "");
      throw Stopped(stop.reason, fmt::format("{}", fmt::join(details, "; ")));
    }
    if (findings) findings->warnings = warnings();
    return findings;
  }

 private:
  /// A guess has given the answer first.
  struct Overtaken : std::exception {
    explicit Overtaken(Findings answer) : findings(std::move(answer)) {}
    Findings findings;
  };

  [[nodiscard]] const std::map<int, std::string>& wrong_hints() const {
    return numbers_ ? numbers_->wrong_hints : failed_hints_;
  }

  [[nodiscard]] std::vector<std::string> warnings() const {
    std::vector<std::string> texts;
    for (const auto& entry : wrong_hints()) texts.push_back(entry.second);
    return texts;
  }

  Findings proved_by(Regions& regions, const Verdict& claim, const std::string& method) {
    if (!numbers_) failed_hints_.merge(refuted_moves(game_, regions));
    return checked(certificate_by(game_, regions, claim), settings_, method, "z3");
  }

  /// Throws the `InputError` where neither engine can read the rules.
  bool is_linear() {
    try {
      Rules rules = game_.rules();
      require_linear(rules);
      return true;
    } catch (const InputError&) {
      if (!numbers_ || !numbers_->can_follow_rules()) throw;
      return false;
    }
  }

  /// They are tested on a table, if there is one. Those that are left go to a proof by regions, which also takes
  /// numbers that are too large for automata.
  void try_hints() {
    constexpr Count kQuestions = 4'000'000;
    next_turn_ = 0;
    take_turn(0);
    Rules rules = game_.rules();
    std::map<PlaceId, NumbersEngine::Formulas> formulas;
    for (const auto& [place, hero_wins] : hinted_regions(rules, wrong_hints())) formulas[place].hero_wins = hero_wins;
    if (formulas.empty()) return;
    try_as_regions(rules.exprs, formulas, std::min(numbers_ ? kFirstShare : kQuestions, most_questions_));
    const std::vector<Hint>& hints = rules.places[formulas.begin()->first].hints;
    if (const auto kept = std::ranges::find(hints, Hint::Kind::kKeeps, &Hint::kind); kept != hints.end())
      failed_hints_[kept->line] = fmt::format("line {}: this hint led to no proof, and was set aside", kept->line);
  }

  /// Throws `Overtaken` once the guesses have the answer. A proof by regions has terms for the picks, and goes to Lean,
  /// so a formula is tried as one even where automata have proved it.
  void take_turn(Count asked) {
    constexpr Count kGrowth = 3;
    if (!numbers_ || numbers_->exhausted() || asked < next_turn_) return;
    const Count share = std::min(share_, most_questions_);
    const std::optional<Verdict> claim = numbers_->advance(share);
    if (!claim || !claim->automaton)
      try_as_regions(numbers_->automata.rules.exprs, numbers_->formulas, (claim ? kFirstShare : share) / 2, claim);
    if (claim) {
      const auto argument = std::make_shared<const Json>(automata_json(numbers_->automata));
      throw Overtaken(checked({game_, *claim, {}, ProofKind::kAutomata, argument}, settings_, "automata"));
    }
    next_turn_ = asked + share_;
    share_ *= kGrowth;
  }

  /// Throws `Overtaken` where the formulas, which are in that graph, are few enough and lead to a proof.
  void try_as_regions(const Exprs& graph, const std::map<PlaceId, NumbersEngine::Formulas>& formulas, Count questions,
                      const std::optional<Verdict>& claim = std::nullopt) {
    constexpr std::size_t kMostComparisons = 24;
    const auto is_long = [&](const auto& entry) {
      return comparisons_in(graph, entry.second.hero_wins).size() > kMostComparisons;
    };
    if (!linear_ || formulas.empty() || std::ranges::any_of(formulas, is_long)) return;
    Regions regions(game_);
    set_aside(regions.rules, wrong_hints());
    Exprs& exprs = regions.rules.exprs;
    RegionGuess guess;
    for (const auto& [head, formula] : formulas) {
      const Expr extent = copied(graph, formula.extent, exprs);
      const Expr hero_wins = copied(graph, formula.hero_wins, exprs);
      guess[head] = {{exprs.all({extent, hero_wins}), exprs.all({extent, exprs.negation(hero_wins)})}};
    }
    auto proofs = proofs_of_guess(regions.rules, guess, settings_.check.seed, questions);
    if (!proofs) return;
    regions.proofs = std::move(*proofs);
    throw Overtaken(proved_by(regions, claim ? *claim : claim_of(regions), "formulas"));
  }

  std::optional<Findings> by_both() {
    auto regions = by_guesses(game_, settings_.check, most_questions_, std::bind_front(&UnboundedRace::take_turn, this),
                              wrong_hints());
    if (!regions) return std::nullopt;
    return proved_by(*regions, claim_of(*regions), "attractor");
  }

  std::optional<Findings> by_numbers_alone() {
    while (next_turn_ < most_questions_) {
      if (numbers_.value().exhausted()) throw Stopped(Reason::kSolverGaveUp, "no guess could be proved");
      take_turn(next_turn_);
    }
    return std::nullopt;
  }

  static constexpr Count kFirstShare = 1'000'000;

  const CompiledGame& game_;
  const Settings& settings_;
  Count most_questions_;
  bool linear_ = true;
  std::optional<NumbersEngine> numbers_;
  /// By line, where there is no table to test them on.
  std::map<int, std::string> failed_hints_;
  /// In the fixpoints' questions. They settle the easiest games before any table is made.
  Count next_turn_ = 150'000;
  Count share_ = kFirstShare;
};

}  // namespace

bool decide_by_regions(const CompiledGame& game, const Settings& settings, const Publish& publish,
                       Count most_questions) {
  constexpr Count kFirstShare = 2'000'000;
  const auto accept = [&](Regions& regions, std::optional<Count> least, std::optional<std::string> solver) {
    Verdict claim = claim_of(regions, game.bound < kEver);
    if (claim.answer == true) claim.value = claim.lower = claim.upper = least;
    publish(checked(certificate_by(game, regions, claim), settings, "attractor", std::move(solver)));
    return true;
  };
  const bool fewest = game.asks_fewest();
  if (fewest && !game.rules().parameters.empty())
    throw InputError("--shortest needs one question: --set each open parameter");
  if (game.goes_by_colours()) {
    auto regions = by_guesses(game, settings.check, most_questions);
    return regions && accept(*regions, std::nullopt, std::nullopt);
  }
  const auto bounded = at_bound(game, game.bound.value_or(kEver));
  if (!fewest && game.bound >= kEver) {
    const std::optional<Findings> findings = UnboundedRace(game, settings, most_questions).run();
    if (findings) publish(*findings);
    return findings.has_value();
  }
  // The levels take turns with the guesses, which can settle a bound that is too far to count up to.
  std::optional<LevelEngine> levels;
  bool may_guess = true;
  for (Count share = std::min(kFirstShare, most_questions);; share *= 4) {
    bool spent = false;
    try {
      if (!levels) levels.emplace(*bounded, fewest, settings.check.seed, most_questions);
      if (levels->advance(share)) break;
    } catch (const OutOfQuestions&) {
      spent = true;
    }
    auto regions = may_guess ? by_guesses(*bounded, settings.check, share) : std::nullopt;
    if (regions && (!fewest || claim_of(*regions).answer == false)) return accept(*regions, std::nullopt, "z3");
    if (spent || share >= most_questions) return false;
    may_guess = may_guess && !regions;
  }
  if (!levels->regions.proofs.empty())
    return accept(levels->regions, fewest ? std::optional(levels->bound) : std::nullopt, std::nullopt);
  const auto regions = by_guesses(*at_bound(game, levels->bound), settings.check, most_questions);
  invariant(!regions, "where the levels end with no proof, there is a fault to show");
  return false;
}

}  // namespace synth
