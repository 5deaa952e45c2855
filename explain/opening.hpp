// The opening of a strategy made of lemmas, found by playing it.
#pragma once

#include "explain/explain.hpp"

namespace synth {

/// The game must have the proof's bound.
Section explain_opening(const RefereedGame& game, const Proof& proof);

}  // namespace synth
