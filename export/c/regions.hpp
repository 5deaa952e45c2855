// A proof by regions as a controller. It takes up the first of the proof's rules that applies and makes progress.
#pragma once

#include "export/c/text.hpp"
#include "kernel/regions/regions.hpp"

namespace synth::c {

/// Throws `InputError` where it would be too long.
Controller controller_with_regions(Rules& rules, const RegionProof& proof);

}  // namespace synth::c
