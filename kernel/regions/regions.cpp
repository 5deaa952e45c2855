#include "kernel/regions/regions.hpp"

#include <fmt/format.h>

#include <atomic>
#include <nlohmann/json.hpp>
#include <ranges>

#include "base/threads.hpp"
#include "kernel/arithmetic/decide.hpp"
#include "kernel/arithmetic/smt_terms.hpp"
#include "kernel/proofs/require.hpp"
#include "kernel/regions/counter.hpp"
#include "strategy/playouts.hpp"
#include "strategy/region_player.hpp"

namespace synth {
namespace {

void check_form(const Rules& rules, const RegionProof& proof) {
  require(proof.rules.size() == rules.places.size(), "the rules have other places");
  for (std::size_t index = 0; index < rules.places.size(); ++index) {
    const Place& place = rules.places[index];
    for (const RegionRule& rule : proof.rules[index]) {
      require(rule.picks.size() == (place.mover == proof.winner ? place.picks.size() : 0),
              "a rule has the wrong number of picks");
      for (const int variable : rules.exprs.variables_in(joined(joined(rule.picks, rule.rank), {rule.guard}))) {
        require(std::ranges::count(place.live, variable) + std::ranges::count(rules.parameters, variable) > 0,
                "a rule reads a variable that has no value there");
      }
    }
  }
}

/// Where the rule fails, if anywhere. The loser's picks are free variables.
Expr breach_of(const Rules& rules, Exprs& exprs, const RegionProof& proof, const Place& place, const RegionRule& rule) {
  const Arrival into_a_guard = [&](const Exit& exit) {
    Substitution next = after_exit(exprs, exit);
    std::vector<Expr> ways;
    for (const RegionRule& target : proof.rules[exit.place]) {
      std::vector<Expr> rank = target.rank;
      for (Expr& entry : rank) entry = next(entry);
      const Expr falls = rules.endless == proof.winner ? kOne : rank_falls(exprs, rule.rank, rank);
      if (falls != kZero) ways.push_back(exprs.all({next(target.guard), falls}));
    }
    std::vector<Expr> needs = {exprs.any(std::move(ways))};
    for (const auto& [variable, value] : exit.updates) needs.push_back(in_range(exprs, variable, value));
    return exprs.all(std::move(needs));
  };
  Substitution picked(exprs);
  std::vector<Expr> needs;
  for (std::size_t i = 0; i < rule.picks.size(); ++i) {
    picked.bind(place.picks[i].variable, rule.picks[i]);
    needs.push_back(in_range(exprs, place.picks[i].variable, rule.picks[i]));
  }
  needs.push_back(picked(move_wins(exprs, place, proof.winner, false, into_a_guard)));
  return exprs.all(
      {rule.guard, exprs.negation(wins_by(exprs, place.endings, proof.winner, false, nullptr, exprs.all(needs)))});
}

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
          .fail_at(
              line,
              "this is not linear in the unbounded variables, as it must be with open parameters or infinite picks");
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
    for (Exit& ending : place.endings) rewrite(ending.when);
    for (Exit& exit : place.exits) {
      rewrite(exit.when);
      for (auto& update : exit.updates) rewrite(update.second);
    }
  }
}

Regions::Regions(const CompiledGame& game) : rules(game.rules()) {
  if (!game.bound)
    throw InputError("--shortest needs finitely many choices in each pick, and no open parameter: try --depth");
  require_linear(rules);
  if (!find_point(rules.exprs, rules.assumption))
    throw InputError("no values of the open parameters meet their 'where'");
  if (*game.bound < kEver) count_picks(rules, *game.bound, rules.exprs.constant(Rational::of(*game.bound)));
}

Substitution after_exit(Exprs& exprs, const Exit& exit) {
  Substitution next(exprs);
  for (const auto& [variable, value] : exit.updates) next.bind(variable, value);
  return next;
}

Expr wins_by(Exprs& exprs, const std::vector<Exit>& exits, Side side, bool faults_win, const Arrival& arrival,
             Expr otherwise) {
  for (const Exit& exit : std::views::reverse(exits)) {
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

Expr rank_falls(Exprs& exprs, const std::vector<Expr>& before, const std::vector<Expr>& after) {
  Expr falls = kZero;
  for (std::size_t i = before.size() == after.size() ? before.size() : 0; i-- > 0;) {
    const Expr here =
        exprs.all({exprs.at_most(kZero, before[i]), exprs.at_most(exprs.plus(after[i], kOne), before[i])});
    falls = exprs.any({before[i] == after[i] ? kZero : here, exprs.all({exprs.at_most(after[i], before[i]), falls})});
  }
  return falls;
}

Expr start_of(Exprs& exprs, const RegionProof& proof) {
  std::vector<Expr> guards;
  for (const RegionRule& rule : proof.rules.at(0)) guards.push_back(rule.guard);
  return exprs.any(std::move(guards));
}

void check_region_proof(const Rules& rules, const RegionProof& proof, int threads) {
  check_form(rules, proof);
  std::vector<std::pair<std::size_t, std::size_t>> all;
  for (std::size_t place = 0; place < rules.places.size(); ++place) {
    for (std::size_t rule = 0; rule < proof.rules[place].size(); ++rule) all.emplace_back(place, rule);
  }
  std::atomic<std::size_t> next = 0;
  in_parallel(threads, [&](int /*thread*/) {
    Exprs exprs = rules.exprs;
    for (std::size_t i = next++; i < all.size(); i = next++) {
      const auto [place, rule] = all[i];
      if (!find_point(exprs, exprs.all({rules.assumption, breach_of(rules, exprs, proof, rules.places[place],
                                                                    proof.rules[place][rule])})))
        continue;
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

Validation check_regions(const CompiledGame& game, const Json& document, const Verdict& claim,
                         const CheckOptions& options) {
  Regions regions = read_regions(game, Field(document, "the certificate"));
  Rules& rules = regions.rules;
  Exprs& exprs = rules.exprs;
  const bool open = !rules.parameters.empty();
  require(claim.answer && claim.condition.has_value() == open &&
              claim == Verdict{.answer = open || *claim.answer, .condition = claim.condition},
          "the claim is not what the proof is for");
  const Expr hero_wins = open ? read_condition(rules, *claim.condition) : (*claim.answer ? kOne : kZero);
  Both<Side, Expr> proved{{kZero, kZero}};
  for (const RegionProof& proof : regions.proofs) {
    check_region_proof(rules, proof, options.threads);
    proved[proof.winner] = start_of(exprs, proof);
  }
  const Expr covered = exprs.any(
      {exprs.all({hero_wins, proved[Side::kHero]}), exprs.all({exprs.negation(hero_wins), proved[Side::kFoe]})});
  require(!find_point(exprs, exprs.all({rules.assumption, exprs.negation(covered)})),
          "the proofs do not cover the start as the claim says");
  Validation total;
  for (const RegionProof& proof : regions.proofs) {
    const Validation one = play_out_regions(game, rules, proof, options);
    total.playouts += one.playouts;
    if (!open && proof.winner == Side::kHero) total.move = one.move;
  }
  return total;
}

}  // namespace synth
