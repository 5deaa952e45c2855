// A strategy against seeded random and greedy opponents, on the literal rules.
#pragma once

#include "kernel/games/game.hpp"
#include "kernel/proofs/verdict.hpp"
#include "strategy/check_options.hpp"
#include "strategy/player.hpp"

namespace synth {

/// Throws `Refusal` if the player ever loses, or makes an illegal move.
Validation play_out(const Game& game, Player& player, Side side, const CheckOptions& options);

/// One of those, for at most so many moves. Returns false where it stops as no move of the opponent's is found.
bool play_once(Referee& referee, Player& player, Side side, std::optional<int> most_moves, Random& random, bool greedy);

}  // namespace synth
