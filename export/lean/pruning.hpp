// The part of a proof by regions that play can come to.
#pragma once

#include "kernel/regions/regions.hpp"

namespace synth {

/// Keeps the rules of the start, and of each other guard the alternatives that some kept rule must lead to. A proof
/// that holds still does.
void prune(Rules& rules, RegionProof& proof);

}  // namespace synth
