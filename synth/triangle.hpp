// The triangle's questions, answered from its attractor.
#pragma once

#include "synth/ask.hpp"

namespace synth {

/// Throws `Stopped` unless it has published the answer.
void decide(const Triangle& game, const Settings& settings, const Publish& publish);

}  // namespace synth
