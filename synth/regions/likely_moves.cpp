#include "synth/regions/likely_moves.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "kernel/arithmetic/decide.hpp"
#include "kernel/arithmetic/point.hpp"
#include "kernel/arithmetic/sums.hpp"
#include "synth/numbers/hints.hpp"

namespace synth {
namespace {

bool names_linear_move(Exprs& exprs, const Hint& hint) {
  const auto is_linear = [&](Expr term) { return is_linear_term(exprs, term); };
  return hint.kind == Hint::Kind::kPlays && std::ranges::all_of(hint.terms, is_linear);
}

/// The states from which each move of the place's mover is illegal, or is won by the other in these proofs.
Expr move_fails(Regions& regions, const Place& place) {
  Exprs& exprs = regions.rules.exprs;
  const Side rival = other(place.mover);
  const auto proof = std::ranges::find(regions.proofs, rival, &RegionProof::winner);
  return move_wins(exprs, place, rival, true, [&](const Exit& exit) {
    const Expr won = proof == regions.proofs.end() ? kZero : guards_of(exprs, proof->rules[exit.place]);
    return after_exit(exprs, exit)(wins_by(exprs, regions.rules.places[exit.place].endings, rival, true, nullptr, won));
  });
}

/// The values of a whole pick that give a remainder in the condition the value that it is compared with.
std::set<Expr> mending_terms(Exprs& exprs, int pick, Expr condition) {
  const Range range = exprs.variable(pick).range;
  std::set<Expr> terms;
  for (const Expr test : comparisons_in(exprs, condition)) {
    const std::vector<Expr>& sides = exprs.operands(test);
    if (sides.size() != 2 || exprs.op(sides[0]) != Op::kModulo || !exprs.range(sides[0]).whole) continue;
    const Expr modulus = exprs.operands(sides[0])[1];
    LocalView view(exprs, {});
    Sum gap = view.sum(exprs.minus(exprs.operands(sides[0])[0], sides[1]));
    const Rational factor = computed(Op::kModulo, gap.factor(exprs.read(pick)) + 1, exprs.value(modulus)) - 1;
    gap.parts.erase(exprs.read(pick));
    if (factor.magnitude() != 1 || !view.cube().empty() || exprs.newest(expr_of(exprs, gap)) >= pick) continue;
    const bool is_a_remainder = range.low >= Rational(0) && range.high && *range.high < exprs.value(modulus);
    const Rational least = is_a_remainder ? 0 : range.low.value_or(0);
    const Expr above = exprs.make(Op::kModulo, {expr_of(exprs, gap.times(-factor).add({{}, least}, -1)), modulus});
    terms.insert(exprs.plus(above, exprs.constant(least)));
  }
  return terms;
}

}  // namespace

std::vector<RegionRule> likely_moves(Exprs& exprs, const Place& place, Expr condition) {
  constexpr Count kFewValues = 2;
  constexpr std::size_t kMostTerms = 2;
  std::vector<RegionRule> rules;
  for (const Hint& hint : place.hints) {
    if (names_linear_move(exprs, hint)) rules.push_back({with_move(exprs, place, hint.terms, condition), hint.terms});
  }
  if (!rules.empty() || place.picks.size() != 1) return rules;
  const int pick = place.picks[0].variable;
  if (const Range range = exprs.variable(pick).range; !range.whole || range.size(kFewValues)) return rules;
  const std::set<Expr> terms = mending_terms(exprs, pick, condition);
  for (const Expr term : terms.size() > kMostTerms ? std::set<Expr>() : terms)
    rules.push_back({with_move(exprs, place, {term}, condition), {term}});
  return rules;
}

std::map<int, std::string> refuted_moves(const CompiledGame& game, Regions& regions) {
  Exprs& exprs = regions.rules.exprs;
  std::map<int, std::string> warnings;
  for (const RegionProof& proof : regions.proofs) {
    for (std::size_t index = 0; index < proof.rules.size(); ++index) {
      const Place& place = regions.rules.places[index];
      for (const Hint& hint : place.hints) {
        if (hint.side != proof.winner || warnings.contains(hint.line) || !names_linear_move(exprs, hint)) continue;
        std::vector<Expr> wrong = {
            regions.rules.assumption, guards_of(exprs, proof.rules[index]),
            exprs.negation(with_move(exprs, place, hint.terms, exprs.negation(move_fails(regions, place))))};
        for (const Exit& ending : place.endings) wrong.push_back(exprs.negation(ending.when));
        const std::optional<Assignment> point = find_point(exprs, exprs.all(std::move(wrong)));
        if (!point) continue;
        At at(exprs, *point);
        Values state;
        for (const int variable : place.live) state.push_back(at(exprs.read(variable)));
        const bool is_legal = at.holds(with_move(exprs, place, hint.terms, place.legal));
        warnings[hint.line] =
            wrong_hint_words(exprs, hint.line, place.live, state, wrong_move_words(game.player(hint.side), is_legal));
      }
    }
  }
  return warnings;
}

}  // namespace synth
