// A partition that people can take in: one small block, repeated.
#pragma once

#include "check/proof.hpp"
#include "games/game.hpp"
#include "solvers/sat.hpp"

namespace synth {

/// For stones on an empty board, where such a partition is as good as any can be.
std::optional<Proof> tiled_partition(const ArenaGame& game, SatSolvers& solvers);

}  // namespace synth
