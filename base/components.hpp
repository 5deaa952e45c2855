// The strongly connected components of a directed graph.
#pragma once

#include <vector>

namespace synth {

/// Those that the roots reach, each after all that it reaches. `next` lists each vertex's successors.
std::vector<std::vector<int>> components(const std::vector<std::vector<int>>& next, const std::vector<int>& roots);

}  // namespace synth
