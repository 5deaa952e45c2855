// The symmetries of a graph, from nauty.
#pragma once

#include "kernel/games/graph.hpp"

namespace synth {

inline constexpr int kMostSymmetryVertices = 2500;

/// Permutations that keep the edges and each vertex's colour. They generate the whole group unless
/// that takes long to find. A graph past the limit gets none. No edge may be listed twice.
std::vector<Symmetry> automorphisms(const std::vector<std::uint64_t>& colours, const std::vector<Edge>& edges,
                                    int most_vertices = kMostSymmetryVertices);

}  // namespace synth
