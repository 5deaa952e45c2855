// Ends for a pick from all the whole numbers, where its guard implies some.
#pragma once

#include "kernel/rules/rules.hpp"

namespace synth {

/// Gives each of the place's picks ends between which every legal or faulty move lies. Where some pick has no such
/// ends, it changes nothing.
void add_implied_ends(Exprs& exprs, Place& place);

}  // namespace synth
