// Reserves and partitions for one position, found without a solver.
#pragma once

#include "synth/guides/guide.hpp"

namespace synth {

class StonesLeaves {
 public:
  explicit StonesLeaves(const Graph& graph) : graph_(graph), degree_(graph.size()), covered_(graph.size()) {}

  /// So many open cells, no two adjacent. Where the graph is bipartite, it finds them if they exist.
  /// Failing that, it makes up the number with cells that have one neighbour among them.
  std::optional<Leaf> reserve(const Bits& open, int size);

  /// At most so many four-cycles, paths of three cells and pairs that cover the open cells.
  std::optional<std::vector<std::vector<Cell>>> partition(const Bits& open, int parts);

 private:
  using Part = std::array<Cell, 4>;

  [[nodiscard]] Bits koenig_set(const Bits& open, const std::vector<Cell>& mate) const;
  bool cover(int waste);
  bool cover_with(const Part& part, int waste);
  void mark(Cell cell, int change);

  const Graph& graph_;
  std::vector<Cell> cells_;
  /// The neighbours that are open and in no part yet.
  std::vector<int> degree_;
  std::vector<std::uint8_t> covered_;
  /// Filled up with `kPass`.
  std::vector<Part> parts_;
  int steps_left_ = 0;
};

}  // namespace synth
