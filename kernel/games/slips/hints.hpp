// Hints that can have no effect.
#pragma once

#include "kernel/games/compiled.hpp"

namespace synth {

/// A warning for each hint that no place of a game with open parameters could read.
std::vector<std::string> unread_hints(const CompiledGame& game);

}  // namespace synth
