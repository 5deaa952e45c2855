// Guesses for the kernel to check: the cells of a game of claims, its pairs and its symmetries.
#pragma once

#include <vector>

#include "kernel/rules/rules.hpp"
#include "kernel/threats/board.hpp"

namespace synth::threats {

/// The cells with their moves and needs, as `completed` takes them. Throws `WrongForm`, and soon for most other games.
ClaimGame guess_cells(const Rules& rules);

std::vector<CellPair> pairs_of(const ClaimGame& game);
/// A group, but for its identity.
std::vector<CellImages> symmetries_of(const ClaimGame& game, const std::vector<CellPair>& pairs);

}  // namespace synth::threats
