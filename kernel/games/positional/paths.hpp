// Black's paths as winning sets.
#pragma once

#include "kernel/games/positional/rules.hpp"

namespace synth {

/// Adds the free cells of each path that needs at most `stones` of them and has no shortcut.
/// Every path that Black can finish in time holds one of these. Throws `Stopped` where they are too many.
void list_paths(const PositionalRules& rules, int stones, SetFamily& into);

}  // namespace synth
