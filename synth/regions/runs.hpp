// Values in equal steps, as a remainder and two bounds. Without that, the levels of a game that halves a number would
// double in size each time.
#pragma once

#include <functional>
#include <vector>

#include "kernel/rules/expr.hpp"

namespace synth {

/// Whether a region lies in the union of some pieces, as far as the place's invariant holds.
using IsInside = std::function<bool(Expr region, const std::vector<Expr>& pieces)>;

/// The same union, with each long run in it as one piece, and without the pieces that those cover.
std::vector<Expr> with_runs_folded(Exprs& exprs, const std::vector<Expr>& pieces, const IsInside& is_inside);

}  // namespace synth
