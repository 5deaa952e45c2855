// The same proof in fewer words, since Lean's time grows with each comparison.
#pragma once

#include "kernel/regions/regions.hpp"

namespace synth {

/// Drops the rules that others of the same rank cover, and shortens the guards. A proof that holds still does.
void slim(Rules& rules, RegionProof& proof);

}  // namespace synth
