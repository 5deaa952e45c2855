// A bounded arithmetic game, unrolled into one formula of linear real arithmetic.
#pragma once

#include "encode/writers.hpp"
#include "kernel/games/arithmetic.hpp"

namespace synth {

/// The formula is satisfiable exactly where the hero wins from all of `starts` within so many moves.
/// Before each move, she may rename the variables in any of the `namings`.
/// `names` has one for each variable, and then one for each parameter.
Sizes write_arithmetic(std::ostream& out, const ArithmeticGame& game, const std::vector<LinearMap>& namings,
                       const Polyhedron& starts, Count moves, const std::vector<std::string>& names,
                       const Heading& heading);

}  // namespace synth
