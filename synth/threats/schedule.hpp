// Who wins a game of claims, such as Connect Four.
#pragma once

#include <functional>

#include "kernel/games/compiled.hpp"
#include "synth/ask.hpp"

namespace synth::threats {

/// Returns false where the game is not seen to be one. A small game goes to `search` first, as in `decided_by_sums`.
bool decided_by_threats(const CompiledGame& game, const Settings& settings, const Publish& publish,
                        const std::function<bool(Count)>& search);

}  // namespace synth::threats
