// The points at which it may pay to apply a law. A law holds at every point, so a bad choice here can only make a
// proof fail.
#pragma once

#include <vector>

#include "kernel/arithmetic/point.hpp"
#include "kernel/games/open_arrays/terms.hpp"

namespace synth::boards {

/// A term for each of some variables.
using Point = std::vector<Expr>;

/// Values of the variables at which the term reads one of the entries, which are `kEntry` nodes.
std::vector<Point> points_reading(Exprs& exprs, Expr term, const std::vector<int>& variables,
                                  const std::vector<Expr>& entries);
/// Values of the variables at which the comparisons in the term turn. On a row, also those beside an equality.
std::vector<Point> points_compared(Exprs& exprs, Expr term, const std::vector<int>& variables);
/// Values that one condition in the term demands of all the variables together, as a store does.
std::vector<Point> points_stored(Exprs& exprs, Expr term, const std::vector<int>& variables);
/// On a row, the two ends of each run of cells that a condition in the term names.
std::vector<Point> points_ending_runs(Exprs& exprs, Expr term, const std::vector<int>& variables);
/// The term as it is away from those points and runs.
Expr unstored(Exprs& exprs, Expr term, const std::vector<int>& variables);
/// The cells that the term reads, where a remainder of the variables goes into their indices.
std::vector<Point> cells_paired(const Exprs& exprs, Expr term, const std::vector<int>& variables);
/// The least number that the constant divisors in the terms divide, if it is small, and otherwise 1.
int period_of(const Exprs& exprs, const std::vector<Expr>& terms);

/// False where the condition cannot have that truth value at the point, whatever its entries and sums are.
bool may_be(const Exprs& exprs, At& at, Expr condition, bool truth);
bool has_op(const Exprs& exprs, Expr term, Op op);

}  // namespace synth::boards
