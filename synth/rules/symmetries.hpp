// The symmetries of compiled rules, from nauty on the graph of their stages.
#pragma once

#include "synth/compiler/machine.hpp"
#include "synth/symmetry_group.hpp"

namespace synth {

/// Its members permute the layout's variables. It is trivial where the rules have wide variables, or are large.
SymmetryGroup symmetries_of(const Machine& machine);
SymmetryGroup no_symmetries(const Machine& machine);

/// The stages that moves can lead to, whatever their guards. Every live variable must be narrow.
std::vector<const Stage*> later_stages(const Machine& machine);

/// For each fact, the one that a permutation of the layout's variables takes it to.
std::vector<int> fact_images(const Layout& layout, const std::vector<std::int32_t>& targets);

}  // namespace synth
