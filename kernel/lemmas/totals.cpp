#include "kernel/lemmas/totals.hpp"

#include <algorithm>
#include <set>

#include "base/lists.hpp"

namespace synth {
namespace {

/// All that decides which moves are legal, and where they lead. The hero's half of an end with a score is left out: its
/// condition is that of the foe's half, and that the score is great enough.
std::vector<Expr> conditions_of(const Place& place) {
  std::vector<Expr> read = {place.legal, place.faulty, place.colour};
  for (const Pick& pick : place.picks) read.insert(read.end(), {pick.low, pick.high, pick.among});
  for (const Exit& exit : joined(place.endings, place.exits)) {
    if (exit.score == kNoExpr || exit.end != End::kHero) read.push_back(exit.when);
  }
  return read;
}

/// The totals that matter must stop mattering all at once. One may be set afresh only where it did not matter before,
/// and no other variable may take in a total.
bool only_adds(const Rules& rules, const Place& place, const Weights& totals) {
  const Exprs& exprs = rules.exprs;
  for (const Exit& exit : place.exits) {
    std::set<bool> still_matter;
    for (const int variable : exit.end == End::kNone ? place.live : std::vector<int>()) {
      if (totals.contains(variable))
        still_matter.insert(std::ranges::binary_search(rules.places[exit.place].live, variable));
    }
    if (still_matter.size() > 1) return false;
    for (const auto& [variable, value] : exit.updates) {
      const bool goes_on = totals.contains(variable) && std::ranges::binary_search(place.live, variable);
      if (multiples_in(exprs, value, totals) != (goes_on ? Weights{{variable, 1}} : Weights())) return false;
    }
  }
  return true;
}

}  // namespace

std::optional<Weights> multiples_in(const Exprs& exprs, Expr number, const Weights& totals) {
  const auto is_total = [&](int variable) { return totals.contains(variable); };
  if (std::ranges::none_of(exprs.variables_in({number}), is_total)) return Weights();
  const Op op = exprs.op(number);
  const std::vector<Expr>& parts = exprs.operands(number);
  if (op == Op::kVariable) return Weights{{exprs.newest(number), 1}};
  std::vector<Weights> each;
  for (const Expr part : parts) {
    auto own = multiples_in(exprs, part, totals);
    if (!own) return std::nullopt;
    each.push_back(*std::move(own));
  }
  if (op == Op::kSelect && each[0].empty() && std::equal(each.begin() + 2, each.end(), each.begin() + 1))
    return each[1];
  const bool scales = op == Op::kTimes && exprs.is_constant(parts[0]);
  if (op != Op::kAdd && !scales) return std::nullopt;
  Weights sum;
  for (const Weights& own : each) {
    for (const auto& [variable, times] : own)
      sum[variable] = sum[variable] + (scales ? exprs.value(parts[0]) * times : times);
  }
  return sum;
}

Weights running_totals(const Rules& rules) {
  std::vector<Expr> scores;
  for (const Place& place : rules.places) {
    for (const Exit& exit : joined(place.endings, place.exits)) {
      if (exit.score != kNoExpr && !rules.exprs.is_constant(exit.score)) scores.push_back(exit.score);
    }
  }
  if (scores.empty()) return {};
  Weights candidates;
  for (const int variable : rules.exprs.variables_in(scores)) {
    if (const Range& range = rules.exprs.variable(variable).range; !range.low && !range.high) candidates[variable];
  }
  for (const Place& place : rules.places) {
    for (const int variable : rules.exprs.variables_in(conditions_of(place))) candidates.erase(variable);
  }
  Weights totals = multiples_in(rules.exprs, scores[0], candidates).value_or(Weights());
  const auto weighs_alike = [&](Expr score) { return multiples_in(rules.exprs, score, totals) == totals; };
  const auto adds = [&](const Place& place) { return only_adds(rules, place, totals); };
  return std::ranges::all_of(scores, weighs_alike) && std::ranges::all_of(rules.places, adds) ? totals : Weights();
}

}  // namespace synth
