// Questions about the positions that moves lead to.
#pragma once

#include "strategy/sums/players.hpp"
#include "synth/ask.hpp"

namespace synth {

/// Whether the hero wins after these legal moves. Where no question can start there, it looks a move further.
/// Each part is checked. The game must have a bound. Throws `Stopped` where the answer stays unknown.
bool hero_wins_after(const Game& game, const std::vector<std::string>& moves, const Settings& settings);

/// Where nimbers have shown who wins a position, the proof of its own nimber settles its moves at once. Gives
/// those, or none for any other certificate. Throws `Stopped` where that nimber stays unknown.
sums::SettledMoves moves_by_nimber(const Certificate& of_winner, Settings settings);

/// The moves of `from`, as another question about the same game takes them. Where both players move in each step, the
/// two may differ in who goes first, or in whose forced move is spelt. The moves must be whole steps.
std::vector<std::string> restated(const std::vector<std::string>& moves, const Game& from, const Game& to);

}  // namespace synth
