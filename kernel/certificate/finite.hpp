// The check of proofs about a finite game: first in full, then by playouts on the literal rules.
#pragma once

#include "kernel/games/game.hpp"
#include "kernel/proofs/verdict.hpp"
#include "strategy/player.hpp"

namespace synth {

/// Who wins by the game's counting rules, if either does.
std::optional<Side> counting_winner(const ArenaGame& game);

/// The proof must have passed its check, and must outlive the player.
std::unique_ptr<Player> make_player(const RefereedGame& game, const Proof& proof);

/// Throws `Refusal` unless the proof holds.
Validation check_proof(const RefereedGame& game, const Proof& proof, const CheckOptions& options);
Validation check_proofs(const RefereedGame& game, const Proofs& proofs, const CheckOptions& options);

const Proof* proof_for(const Proofs& proofs, Side side);

/// What the proofs would show, if they hold.
Verdict verdict_of(const RefereedGame& game, const Proofs& proofs);

/// Adds one proof's playouts to the total, and its move if that wins the question as a whole.
void add_validation(Validation& total, const Validation& one, const RefereedGame& game, const Proofs& proofs,
                    Side side);

}  // namespace synth
