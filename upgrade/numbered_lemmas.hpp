// The lemmas of format 2, with a legend.
#pragma once

#include "check/proof.hpp"
#include "games/compiled.hpp"

namespace synth {

/// `old` is the proof's JSON. Throws `InputError` or `Refusal`.
Proof with_names(const CompiledGame& game, const Field& old, Lemmas lemmas);

}  // namespace synth
