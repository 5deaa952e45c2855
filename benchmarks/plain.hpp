// The baseline: a depth-first search with an exact table and a history of cut-offs. It has no lemmas, symmetries or
// check.
#pragma once

#include "kernel/games/compiled.hpp"

namespace synth {

/// Whether the hero wins. A fault counts against her. Throws `InputError` without a bound on the picks.
bool plain_search(const CompiledGame& game);

}  // namespace synth
