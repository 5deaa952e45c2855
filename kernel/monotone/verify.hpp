// The check of a proof about a monotone game, of any kind.
#pragma once

#include "kernel/games/game.hpp"
#include "kernel/proofs/proof.hpp"

namespace synth {

/// Who wins by the game's counting rules, if either does.
std::optional<Side> counting_winner(const ArenaGame& game);

/// These throw `Refusal` unless the proof holds. The game must have its bound.
void verify_monotone(const ArenaGame& game, const Proof& proof, int threads);
/// The Angel's closed forms need no arena, which could be too large to build.
void verify_monotone(const Angel& game, const Proof& proof, int threads);

}  // namespace synth
