// Linear constraints over whole numbers and reals together, decided exactly. The reals are eliminated as far as
// conflicts demand, by Fourier and Motzkin's step, and the whole numbers by Pugh's Omega test.
#pragma once

#include "base/bits.hpp"
#include "base/linear.hpp"

namespace synth {

struct MixedSolution {
  std::optional<Values> point;
  /// Without a point: the numbers of some constraints that contradict each other.
  Bits core;
};

/// `whole` says of each variable whether it is a whole number.
MixedSolution solve_mixed(const Polyhedron& constraints, const std::vector<bool>& whole);

/// The positive factor that makes the term's factors whole, with no common divisor. It must have some.
Rational coprime_scale(const Term& term);

}  // namespace synth
