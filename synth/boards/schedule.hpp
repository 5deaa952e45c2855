// Questions about boards of any size, and about large boards of one size.
#pragma once

#include "kernel/games/compiled.hpp"
#include "synth/ask.hpp"

namespace synth::boards {

/// Whether the question has an array or a quantifier whose size is open.
bool has_open_size(const Rules& rules);

/// For such a question. Throws `Stopped`, with what is known, unless every size is settled.
void decide_every_size(const CompiledGame& game, const Settings& settings, const Publish& publish);

/// Looks briefly for a plan that covers the question's size, where the board is large. Returns whether it found one.
bool decided_by_plan(const CompiledGame& game, const Settings& settings, const Publish& publish);

}  // namespace synth::boards
