// Matchings, which bound independent sets: a set with no two adjacent cells takes at most one of a pair.
#pragma once

#include "kernel/games/graph.hpp"

namespace synth {

struct Matching {
  /// By vertex, or `kPass`.
  std::vector<Cell> mate;
  int pairs = 0;
};

/// Among the vertices in `open`. It is a largest one where the graph is bipartite.
Matching large_matching(const Graph& graph, const Bits& open);

}  // namespace synth
