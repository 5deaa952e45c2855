// The symmetries of compiled rules, from nauty on the graph of their stages.
#pragma once

#include "synth/compiler/machine.hpp"
#include "synth/symmetry_group.hpp"

namespace synth {

/// Its members permute the layout's variables. It is trivial where the rules have wide variables, or are large.
SymmetryGroup symmetries_of(const Machine& machine);
SymmetryGroup no_symmetries(const Machine& machine);

}  // namespace synth
