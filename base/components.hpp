// The strongly connected components of a directed graph.
#pragma once

#include <vector>

namespace synth {

/// Those that the roots reach, each after all that it reaches. `next` lists each vertex's successors. A vertex is
/// an `int` or a `PlaceId`.
template <class Vertex>
std::vector<std::vector<Vertex>> components(const std::vector<std::vector<Vertex>>& next,
                                            const std::vector<Vertex>& roots);

}  // namespace synth
