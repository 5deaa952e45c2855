#include "kernel/games/graph.hpp"

namespace synth {

Graph::Graph(Names names, const std::vector<Edge>& edges) : names_(std::move(names)), neighbours_(names_.size()) {
  for (const auto& [a, b] : edges) {
    if (a == b) continue;
    neighbours_[a].push_back(b);
    neighbours_[b].push_back(a);
  }
  for (std::vector<Cell>& around : neighbours_) {
    std::ranges::sort(around);
    around.erase(std::unique(around.begin(), around.end()), around.end());
  }
}

std::vector<Edge> Graph::edges() const {
  std::vector<Edge> all;
  for (Cell a = 0; a < size(); ++a) {
    for (const Cell b : neighbours_[a]) {
      if (a < b) all.emplace_back(a, b);
    }
  }
  return all;
}

}  // namespace synth
