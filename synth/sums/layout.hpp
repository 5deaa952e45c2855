// Guesses for the kernel to check: where to put the moves so that a shift of the board is a shift of slots, and the
// symmetries of their conflicts.
#pragma once

#include <vector>

#include "kernel/sums/placement.hpp"

namespace synth::sums {

/// Of an impartial game, whose cells are these variables.
Slots slots_for(const Conflicts& graph, const Exprs& exprs);

/// Some permutations of the first so many moves that keep their conflicts and their players. The identity is left out.
std::vector<Symmetry> symmetries_among(const Conflicts& graph, int moves);

}  // namespace synth::sums
