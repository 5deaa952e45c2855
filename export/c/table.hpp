// Any strategy in a finite game as a controller: a table of the positions that it can come to, with their moves.
#pragma once

#include "export/c/text.hpp"
#include "strategy/strategies.hpp"

namespace synth::c {

/// Throws `InputError` where the positions are too many.
Controller controller_with_table(const Strategy& strategy);

}  // namespace synth::c
