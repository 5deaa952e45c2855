// A strategy against seeded random and greedy opponents, on the literal rules.
#pragma once

#include "check/player.hpp"
#include "check/verdict.hpp"
#include "games/game.hpp"

namespace synth {

/// Throws `Refusal` if the player ever loses, or makes an illegal move.
Validation play_out(const RefereedGame& game, Player& player, Side side, const CheckOptions& options);

}  // namespace synth
