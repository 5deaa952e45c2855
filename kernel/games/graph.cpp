#include "kernel/games/graph.hpp"

#include <fmt/format.h>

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

Names get_names(const Field& list) {
  Names names;
  for (const std::string& name : list.texts()) {
    if (names.find(name)) list.fail("lists " + quote(name) + " twice");
    if (names.add(name) >= kMostCells) list.fail(fmt::format("has more than {} entries", kMostCells));
  }
  return names;
}

std::vector<Edge> get_edges(const Field& list, int cells) {
  std::vector<Edge> edges;
  for (const Field& item : list.items()) {
    const auto ends = item.integers(0, cells - 1);
    if (ends.size() != 2) item.fail("must have two ends");
    edges.emplace_back(ends[0], ends[1]);
  }
  return edges;
}

}  // namespace synth
