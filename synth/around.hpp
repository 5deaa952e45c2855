// Questions about the positions that moves lead to.
#pragma once

#include "synth/ask.hpp"

namespace synth {

/// Whether the hero wins after these legal moves. Where no question can start there, it looks a move further.
/// Each part is checked. The game must have a bound. Throws `Stopped` where the answer stays unknown.
bool hero_wins_after(const RefereedGame& game, const std::vector<std::string>& moves, const Settings& settings);

}  // namespace synth
