// The check of proofs about a finite game.
#pragma once

#include "kernel/games/game.hpp"
#include "kernel/proofs/proof.hpp"
#include "kernel/proofs/verdict.hpp"

namespace synth {

/// These throw `Refusal` unless each proof holds, and together they show exactly the claim.
void verify_proof(const Game& game, const Proof& proof, int threads);
void verify_proofs(const Game& game, const Proofs& proofs, const Verdict& claim, int threads);

const Proof* proof_for(const Proofs& proofs, Side side);

/// What the proofs would show, if they hold.
Verdict verdict_of(const Game& game, const Proofs& proofs);

}  // namespace synth
