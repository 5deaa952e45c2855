// Questions about games with scores.
#pragma once

#include "kernel/games/compiled.hpp"
#include "synth/ask.hpp"

namespace synth {

/// Closes in on the value, and publishes each bound. Throws `Stopped` unless they have met.
void decide_value(const CompiledGame& game, const Settings& settings, const Publish& publish);

/// Whether the hero can force the question's score. Returns false unless that is a running total that suits the search.
bool decided_by_totals(const CompiledGame& game, const Settings& settings, const Publish& publish);

}  // namespace synth
