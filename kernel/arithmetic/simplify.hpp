// Conditions as short unions of cubes.
#pragma once

#include <functional>

#include "kernel/arithmetic/sums.hpp"

namespace synth {

/// A point where a condition holds, if there is one.
using FindPoint = std::function<std::optional<Assignment>(Expr)>;

/// Drops each comparison that the cube can do without and still avoid `outside`.
Cube widened(Exprs& exprs, Cube cube, Expr outside, const FindPoint& find);

/// Cubes that cover the condition where `wanted` holds, and that imply it where `care` does. Nothing past `most` of
/// them.
std::optional<std::vector<Cube>> cubes_of(Exprs& exprs, Expr condition, Expr care, Expr wanted, std::size_t most,
                                          const FindPoint& find);
Expr union_of(Exprs& exprs, const std::vector<Cube>& cubes);

/// The same where `care` holds: as a union of cubes or the negation of one, whichever is shorter.
Expr simplified(Exprs& exprs, Expr condition, Expr care);

}  // namespace synth
