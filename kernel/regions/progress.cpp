#include "kernel/regions/progress.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "kernel/regions/regions.hpp"

namespace synth {
namespace {

/// The first so many entries fall, or else none of them grows and `otherwise` holds.
Expr falls_among(Exprs& exprs, const std::vector<Expr>& before, const std::vector<Expr>& after, std::size_t entries,
                 Expr otherwise) {
  Expr falls = otherwise;
  for (std::size_t i = entries; i-- > 0;) {
    const Expr here =
        exprs.all({exprs.at_most(kZero, before[i]), exprs.at_most(exprs.plus(after[i], kOne), before[i])});
    falls = exprs.any({before[i] == after[i] ? kZero : here, exprs.all({exprs.at_most(after[i], before[i]), falls})});
  }
  return falls;
}

}  // namespace

Side served_by(const Rules& rules, Count colour) { return colour % 2 == 0 ? rules.endless : other(rules.endless); }

std::vector<Count> colours_of(const Exprs& exprs, Expr colour) {
  if (colour == kNoExpr) return {0};
  const Range& range = exprs.range(colour);
  invariant(range.size(kMostNarrowValues) && *range.low >= 0, "a colour is one of a few whole numbers from 0 on");
  std::vector<Count> colours;
  for (Rational value = *range.low; value <= *range.high; value = value + 1) colours.push_back(value.count().value());
  return colours;
}

Expr rank_falls(Exprs& exprs, const std::vector<Expr>& before, const std::vector<Expr>& after) {
  return before.size() == after.size() ? falls_among(exprs, before, after, before.size(), kZero) : kZero;
}

Expr makes_progress(Exprs& exprs, const Rules& rules, const RegionProof& proof, Expr colour,
                    const std::vector<Expr>& before, const std::vector<Expr>& after) {
  std::vector<Expr> cases;
  for (const Count value : colours_of(exprs, colour)) {
    const bool is_good = served_by(rules, value) == proof.winner;
    const auto is_compared = [&](Count own) { return is_good ? own > value : own >= value; };
    const Expr progress = proof.colours.empty() && is_compared(0)
                              ? rank_falls(exprs, before, after)
                              : falls_among(exprs, before, after, std::ranges::count_if(proof.colours, is_compared),
                                            is_good ? kOne : kZero);
    const Expr has_value = colour == kNoExpr ? kOne : exprs.equal(colour, exprs.constant(Rational::of(value)));
    cases.push_back(exprs.all({has_value, progress}));
  }
  return exprs.any(std::move(cases));
}

}  // namespace synth
