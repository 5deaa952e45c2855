// Simple undirected graphs with named vertices.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/field.hpp"
#include "kernel/games/names.hpp"

namespace synth {

using Edge = std::pair<Cell, Cell>;

class Graph {
 public:
  Graph() = default;
  /// Repeated edges count once, and loops not at all.
  Graph(Names names, const std::vector<Edge>& edges);

  [[nodiscard]] int size() const { return names_.size(); }
  [[nodiscard]] const Names& names() const { return names_; }
  /// In increasing order.
  [[nodiscard]] const std::vector<Cell>& neighbours(Cell vertex) const { return neighbours_[vertex]; }
  [[nodiscard]] bool adjacent(Cell a, Cell b) const { return std::ranges::binary_search(neighbours_[a], b); }
  /// Each edge once, the lower end first.
  [[nodiscard]] std::vector<Edge> edges() const;

 private:
  Names names_;
  std::vector<std::vector<Cell>> neighbours_;
};

/// From a question. These throw `InputError`.
Names get_names(const Field& list);
std::vector<Edge> get_edges(const Field& list, int cells);

}  // namespace synth
