// The triangle game with a bound, as one formula of linear real arithmetic.
#pragma once

#include "encode/writers.hpp"
#include "kernel/games/triangle/triangle.hpp"

namespace synth {

/// The formula is satisfiable exactly where Mulan wins within so many cuts. There must be a θ.
Sizes write_triangle(std::ostream& out, const Triangle& triangle, Count cuts, const Heading& heading);

}  // namespace synth
