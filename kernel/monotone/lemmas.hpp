// The check of a lemma proof.
//
// The game is monotone, so a lemma holds if it holds in the one position that it names. Links only
// point to earlier lemmas, so by induction all hold, and the root covers the start.
#pragma once

#include "kernel/proofs/proof.hpp"

namespace synth {

/// Throws `Refusal` unless the lemmas show that `winner` wins from the arena's start.
void check_lemmas(const Arena& arena, const Lemmas& lemmas, Side winner, int threads);

}  // namespace synth
