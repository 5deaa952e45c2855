#include "kernel/regions/regions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <nlohmann/json.hpp>
#include <ranges>
#include <span>

#include "base/threads.hpp"
#include "kernel/arithmetic/cases.hpp"
#include "kernel/arithmetic/decide.hpp"
#include "kernel/arithmetic/smt_terms.hpp"
#include "kernel/proofs/require.hpp"
#include "kernel/regions/counter.hpp"
#include "kernel/rules/substituted.hpp"

namespace synth {
namespace {

void check_form(const Rules& rules, const RegionProof& proof) {
  require(proof.rules.size() == rules.places.size(), "the rules have other places");
  require(std::ranges::is_sorted(proof.colours, std::greater<>()), "the colours of the ranks increase");
  for (std::size_t index = 0; index < rules.places.size(); ++index) {
    const Place& place = rules.places[index];
    for (const RegionRule& rule : proof.rules[index]) {
      require(rule.picks.size() == (place.mover == proof.winner ? place.picks.size() : 0),
              "a rule has the wrong number of picks");
      require(proof.colours.empty() || rule.rank.size() == proof.colours.size(), "a rank has the wrong length");
      for (const int variable : rules.exprs.variables_in(joined(joined(rule.picks, rule.rank), {rule.guard}))) {
        require(std::ranges::count(place.live, variable) + std::ranges::count(rules.parameters, variable) > 0,
                "a rule reads a variable that has no value there");
      }
    }
  }
}

/// Finds the rules of a place that a move may lead into. To overlook one could only make a good proof fail.
class RuleIndex {
 public:
  RuleIndex(const Exprs& exprs, const Place& place, const std::vector<RegionRule>& rules) {
    for (const RegionRule& rule : rules) {
      const Replacements list = fixed_by(exprs, rule.guard);
      const std::map<int, Expr> fixed(list.begin(), list.end());
      std::vector<Expr> state;
      for (const int variable : place.live) {
        if (fixed.contains(variable)) state.push_back(fixed.at(variable));
      }
      (state.size() == place.live.size() ? of_one_state_[state] : general_).push_back(&rule);
      all_.push_back(&rule);
    }
  }

  /// `state` has a term for each live variable.
  [[nodiscard]] std::vector<const RegionRule*> rules_for(const Exprs& exprs, const std::vector<Expr>& state) const {
    if (!std::ranges::all_of(state, [&](Expr value) { return exprs.is_constant(value); })) return all_;
    return of_one_state_.contains(state) ? joined(general_, of_one_state_.at(state)) : general_;
  }

 private:
  std::vector<const RegionRule*> all_;
  std::vector<const RegionRule*> general_;
  std::map<std::vector<Expr>, std::vector<const RegionRule*>> of_one_state_;
};

class RuleCheck {
 public:
  RuleCheck(const Rules& rules, const RegionProof& proof) : rules_(rules), proof_(proof), exprs_(rules.exprs) {
    for (const Place& place : rules.places) indexes_.emplace_back(exprs_, place, proof.rules[indexes_.size()]);
  }

  /// The winner's picks are the rule's terms. The loser's are taken case by case where they have few values, and are
  /// otherwise free variables.
  bool holds(const Place& place, const RegionRule& rule) {
    std::vector<Replacements> cases(1);
    for (std::size_t i = 0; i < rule.picks.size(); ++i) cases[0].emplace_back(place.picks[i].variable, rule.picks[i]);
    if (place.mover != proof_.winner) cases = few_cases(exprs_, picked_variables(place));
    std::vector<Expr> failures;
    for (const Replacements& picked : cases) failures.push_back(exprs_.negation(succeeds(place, rule, picked)));
    if (failures.size() > 1 && failures[0] != kZero) drop_images_of_first(failures, place, rule);
    return !find_point(exprs_, exprs_.all({rules_.assumption, rule.guard, exprs_.any(std::move(failures))}));
  }

 private:
  /// A symmetry of the guard takes a state where one case fails to a state where its image does, and back. So where the
  /// first cannot fail, neither can its images.
  void drop_images_of_first(std::vector<Expr>& failures, const Place& place, const RegionRule& rule) {
    const Expr first = failures[0];
    for (const Replacements& symmetry : symmetries_of(exprs_, {rules_.assumption, rule.guard}, place.live))
      std::ranges::replace(failures, substitution_of(exprs_, symmetry)(first), first);
  }

  /// Where the guard holds: play ends in the winner's favour, or comes into a guard.
  Expr succeeds(const Place& general, const RegionRule& rule, const Replacements& picked) {
    const Replacements known = joined(fixed_by(exprs_, rule.guard), picked);
    Substitution with_known = substitution_of(exprs_, known);
    const Place place = substituted(general, with_known);
    const Arrival arrival = [&](const Exit& exit) { return comes_into_a_guard(rule, place.colour, known, exit); };
    std::vector<Expr> needs = {move_wins(exprs_, place, proof_.winner, false, arrival)};
    for (const auto& [variable, value] : picked) needs.push_back(in_range(exprs_, variable, value));
    return wins_by(exprs_, place.endings, proof_.winner, false, nullptr, exprs_.all(std::move(needs)));
  }

  Expr comes_into_a_guard(const RegionRule& rule, Expr colour, const Replacements& known, const Exit& exit) {
    Substitution next = substitution_of(exprs_, joined(known, exit.updates));
    std::vector<Expr> state;
    for (const int variable : rules_.places[exit.place].live) state.push_back(next(exprs_.read(variable)));
    std::vector<Expr> ways;
    for (const RegionRule* target : indexes_[exit.place].rules_for(exprs_, state)) {
      std::vector<Expr> rank = target->rank;
      for (Expr& entry : rank) entry = next(entry);
      const Expr progress = makes_progress(exprs_, rules_, proof_, colour, rule.rank, rank);
      if (progress != kZero) ways.push_back(exprs_.all({next(target->guard), progress}));
    }
    std::vector<Expr> needs = {exprs_.any(std::move(ways))};
    for (const auto& [variable, value] : exit.updates) needs.push_back(in_range(exprs_, variable, value));
    return exprs_.all(std::move(needs));
  }

  const Rules& rules_;
  const RegionProof& proof_;
  Exprs exprs_;
  /// By place.
  std::vector<RuleIndex> indexes_;
};

/// Writes each product, quotient and remainder of two unknowns by cases. It then stays linear whatever is put in place
/// of the unknown that has few values.
class Lineariser {
 public:
  explicit Lineariser(Rules& rules) : rules_(rules), exprs_(rules.exprs) {}

  /// `line` is for a term that has none of its own.
  void rewrite(Expr& expr, int line) {
    if (expr == kNoExpr) return;
    const auto [image, fresh] = images_.try_emplace(expr, expr);
    if (fresh && !exprs_.operands(expr).empty()) image->second = rebuilt(expr, line);
    expr = image->second;
  }

 private:
  Expr rebuilt(Expr expr, int line) {
    if (rules_.lines.contains(expr)) line = rules_.lines.at(expr);
    const Expr linear = by_cases(exprs_, expr);
    if (linear == kNoExpr) {
      Lines("", rules_.source)
          .fail_at(line, exprs_.op(expr) >= Op::kWith
                             ? "a multiset is not linear: it needs a finite game with no 'often', or else --nimber"
                             : "this is not linear in the unbounded variables, as it must be with open parameters or "
                               "infinite picks");
    }
    std::vector<Expr> operands = exprs_.operands(linear);
    for (Expr& operand : operands) rewrite(operand, line);
    return operands == exprs_.operands(linear) ? linear : exprs_.make(exprs_.op(linear), std::move(operands));
  }

  Rules& rules_;
  Exprs& exprs_;
  std::map<Expr, Expr> images_;
};

}  // namespace

void require_linear(Rules& rules) {
  Lineariser lineariser(rules);
  lineariser.rewrite(rules.assumption, rules.places[0].line);
  for (Place& place : rules.places) {
    const auto rewrite = [&](Expr& expr) { lineariser.rewrite(expr, place.line); };
    rewrite(place.legal);
    rewrite(place.faulty);
    rewrite(place.colour);
    for (Exit& ending : place.endings) rewrite(ending.when);
    for (Exit& exit : place.exits) {
      rewrite(exit.when);
      for (auto& update : exit.updates) rewrite(update.second);
    }
  }
}

Regions::Regions(const CompiledGame& game) : rules(game.rules()) {
  rules.endless = rules.endless_at(game.bound.value());
  for (Place& place : rules.places) place.colour = game.bound == kNoBound ? place.colour : kNoExpr;
  require_linear(rules);
  if (!find_point(rules.exprs, rules.assumption))
    throw InputError("no values of the open parameters meet their 'where'");
  if (*game.bound < kEver) count_picks(rules, *game.bound, rules.exprs.constant(Rational::of(*game.bound)));
}

std::vector<int> picked_variables(const Place& place) {
  std::vector<int> variables;
  for (const Pick& pick : place.picks) variables.push_back(pick.variable);
  return variables;
}

Replacements fixed_by(const Exprs& exprs, Expr guard) {
  Replacements fixed;
  for (const Expr part : exprs.op(guard) == Op::kAnd ? exprs.operands(guard) : std::vector{guard}) {
    const std::vector<Expr>& sides = exprs.operands(part);
    if (exprs.op(part) == Op::kVariable) fixed.emplace_back(exprs.newest(part), kOne);
    if (sides.empty() || exprs.op(sides[0]) != Op::kVariable) continue;
    if (exprs.op(part) == Op::kNot) fixed.emplace_back(exprs.newest(part), kZero);
    if (exprs.op(part) == Op::kEqual && exprs.is_constant(sides[1]))
      fixed.emplace_back(exprs.newest(sides[0]), sides[1]);
  }
  return fixed;
}

Substitution after_exit(Exprs& exprs, const Exit& exit) { return substitution_of(exprs, exit.updates); }

Expr wins_by(Exprs& exprs, const std::vector<Exit>& exits, Side side, bool faults_win, const Arrival& arrival,
             Expr otherwise) {
  // An exit that never holds is not taken, and nor is one after an exit that always holds.
  const auto sure = std::ranges::find(exits, kOne, &Exit::when);
  for (const Exit& exit : std::views::reverse(std::span(exits.begin(), sure == exits.end() ? sure : sure + 1))) {
    if (exit.when == kZero) continue;
    const bool his = exit.end == win_of(side) || (faults_win && exit.end == End::kFault);
    const Expr then = exit.end == End::kNone ? arrival(exit) : (his ? kOne : kZero);
    otherwise = exprs.is_constant(then) || exprs.is_constant(otherwise)
                    ? exprs.choice(exit.when, then, otherwise)
                    : exprs.any({exprs.all({exit.when, then}), exprs.all({exprs.negation(exit.when), otherwise})});
  }
  return otherwise;
}

Expr move_wins(Exprs& exprs, const Place& place, Side side, bool faults_win, const Arrival& arrival) {
  const Expr goes_well = wins_by(exprs, place.exits, side, faults_win, arrival, kZero);
  if (place.mover == side) return exprs.any({exprs.all({place.legal, goes_well}), faults_win ? place.faulty : kZero});
  return exprs.all(
      {exprs.any({exprs.negation(place.legal), goes_well}), faults_win ? kOne : exprs.negation(place.faulty)});
}

Expr guards_of(Exprs& exprs, const std::vector<RegionRule>& rules) {
  std::vector<Expr> guards;
  for (const RegionRule& rule : rules) guards.push_back(rule.guard);
  return exprs.any(std::move(guards));
}

Expr start_of(Exprs& exprs, const RegionProof& proof) { return guards_of(exprs, proof.rules.at(0)); }

void check_region_proof(const Rules& rules, const RegionProof& proof, int threads) {
  check_form(rules, proof);
  std::vector<std::pair<PlaceId, std::size_t>> all;
  for (PlaceId place = kStartPlace; place < std::ssize(rules.places); ++place) {
    for (std::size_t rule = 0; rule < proof.rules[place].size(); ++rule) all.emplace_back(place, rule);
  }
  std::atomic<std::size_t> next = 0;
  in_parallel(threads, [&](int /*thread*/) {
    RuleCheck check(rules, proof);
    for (std::size_t i = next++; i < all.size(); i = next++) {
      const auto [place, rule] = all[i];
      if (check.holds(rules.places[place], proof.rules[place][rule])) continue;
      next = all.size();
      throw Refusal(
          fmt::format("place {}, rule {}: a move can be illegal, leave the guards, or keep the rank", place, rule));
    }
  });
}

Expr read_condition(Rules& rules, const std::string& text) {
  TermNames names;
  for (const int variable : rules.parameters)
    names[smt_name(rules.exprs.variable(variable).name)] = {rules.exprs.read(variable), false};
  const std::vector<Sexpr> terms = parse_sexprs(text, "the condition");
  if (terms.size() != 1) throw InputError("the condition must be one term");
  const SortedTerm condition = read_term(rules.exprs, terms[0], names, "the condition");
  if (!condition.is_truth) throw InputError("the condition is a number");
  return condition.expr;
}

std::vector<ProvedBound> read_bounds(const CompiledGame& game, const Json& document, const Verdict& claim) {
  const bool open = !game.rules().parameters.empty();
  const bool fewest = game.asks_fewest();
  require(!fewest || !open, "a least bound needs a value for each parameter");
  const bool wins = open || claim.answer == true;
  const auto least = fewest && wins ? std::optional(claim.value.value_or(0)) : std::nullopt;
  const auto condition = open ? std::optional(claim.condition.value_or("")) : std::nullopt;
  require(claim == Verdict{.answer = wins, .value = least, .lower = least, .upper = least, .condition = condition},
          "the claim is not what the proof is for");
  require(least.value_or(0) <= game.bound.value_or(kEver), "the claim is past the question's bound");
  std::vector<ProvedBound> bounds;
  const auto add = [&](Count bound, bool answer) {
    const auto bounded = at_bound(game, bound);
    Regions regions = read_regions(*bounded, Field(document, "the certificate"));
    const Expr hero_wins = open ? read_condition(regions.rules, *condition) : (answer ? kOne : kZero);
    std::erase_if(regions.proofs, [&](const RegionProof& proof) { return !open && proof.winner != winner_if(answer); });
    bounds.push_back({bounded, std::move(regions), hero_wins});
  };
  add(least.value_or(game.bound.value_or(kEver)), wins);
  if (least > 0) add(*least - 1, false);
  return bounds;
}

std::vector<ProvedBound> verify_regions(const CompiledGame& game, const Json& document, const Verdict& claim,
                                        int threads) {
  std::vector<ProvedBound> bounds = read_bounds(game, document, claim);
  for (auto& [bounded, regions, hero_wins] : bounds) {
    Rules& rules = regions.rules;
    Exprs& exprs = rules.exprs;
    Both<Side, Expr> proved{{kZero, kZero}};
    for (const RegionProof& proof : regions.proofs) {
      check_region_proof(rules, proof, threads);
      proved[proof.winner] = start_of(exprs, proof);
    }
    const Expr covered = exprs.any(
        {exprs.all({hero_wins, proved[Side::kHero]}), exprs.all({exprs.negation(hero_wins), proved[Side::kFoe]})});
    require(!find_point(exprs, exprs.all({rules.assumption, exprs.negation(covered)})),
            "the proofs do not cover the start as the claim says");
  }
  return bounds;
}

}  // namespace synth
