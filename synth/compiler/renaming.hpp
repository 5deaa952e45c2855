// What the search for symmetries needs of a machine.
#pragma once

#include "synth/compiler/machine.hpp"

namespace synth {

/// The stages that moves can lead to, whatever their guards. Every live variable must be narrow.
std::vector<const Stage*> later_stages(const Machine& machine);

/// For each fact, the one that a permutation of the layout's variables takes it to.
std::vector<int> fact_images(const Layout& layout, const std::vector<std::int32_t>& targets);

}  // namespace synth
