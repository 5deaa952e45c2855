// A partition that people can take in: one small block, repeated.
#pragma once

#include "kernel/games/game.hpp"
#include "kernel/proofs/proof.hpp"
#include "solvers/sat.hpp"

namespace synth {

/// For stones on an empty board, where such a partition is as good as any can be.
std::optional<Proof> tiled_partition(const ArenaGame& game, SatSolvers& solvers);

}  // namespace synth
