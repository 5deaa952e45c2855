// The lemmas of format 2, with a legend.
#pragma once

#include "kernel/games/compiled.hpp"
#include "kernel/proofs/proof.hpp"

namespace synth {

/// `old` is the proof's JSON. Throws `InputError` or `Refusal`.
Proof with_names(const CompiledGame& game, const Field& old, Lemmas lemmas);

}  // namespace synth
