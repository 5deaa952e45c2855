// Questions that sums decide: a nimber, and who wins a game that falls into parts.
#pragma once

#include <functional>

#include "kernel/games/compiled.hpp"
#include "synth/ask.hpp"

namespace synth::sums {

/// Throws `InputError`, with the reason, where the game has none.
void decide_nimber(const CompiledGame& game, const Settings& settings, const Publish& publish);

/// Returns false where the game has none of the forms. A small game goes to `search` first, as more can be done with
/// its proofs. That is given the most positions that it may see, and returns whether it has published the answer.
bool decided_by_sums(const CompiledGame& game, const Settings& settings, const Publish& publish,
                     const std::function<bool(Count)>& search);

}  // namespace synth::sums
