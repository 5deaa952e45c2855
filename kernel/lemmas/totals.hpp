// The running totals of a game with scores.
//
// These are variables that play only adds to, and that only the final score reads, as a sum of multiples. That sum is
// their *worth*. From two states that differ in nothing else, the same moves are legal and lead to the same ends, and
// the scores differ by the same amount. So what the hero wins from one, she wins from any of greater worth, and the foe
// from any of less.
#pragma once

#include "kernel/rules/rules.hpp"

namespace synth {

/// By variable: what a unit of it adds to the hero's score.
using Weights = std::map<int, Rational>;

/// Empty where the rules have no running totals.
Weights running_totals(const Rules& rules);

/// The multiples of the totals that a number adds up, whatever its other variables are. Nothing where it reads one of
/// them in another way.
std::optional<Weights> multiples_in(const Exprs& exprs, Expr number, const Weights& totals);

}  // namespace synth
