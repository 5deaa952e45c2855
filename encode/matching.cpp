#include "encode/matching.hpp"

#include "base/budget.hpp"

namespace synth {

Matching large_matching(const Graph& graph, const Bits& open) {
  Matching matching{std::vector<Cell>(graph.size(), kPass), 0};
  std::vector<Cell>& mate = matching.mate;
  std::vector<Cell> seen_from(graph.size(), kPass);
  std::vector<Cell> parent(graph.size());
  std::vector<Cell> queue;
  // Grows a tree of alternating paths from an unmatched root, and flips the first that ends unmatched.
  const auto augment = [&](Cell root) {
    queue = {root};
    seen_from[root] = root;
    for (std::size_t i = 0; i < queue.size(); ++i) {
      for (Cell cell : graph.neighbours(queue[i])) {
        if (!open.test(cell) || std::exchange(seen_from[cell], root) == root) continue;
        parent[cell] = queue[i];
        if (mate[cell] == kPass) {
          while (cell != kPass) {
            mate[cell] = parent[cell];
            cell = std::exchange(mate[parent[cell]], cell);
          }
          return true;
        }
        seen_from[mate[cell]] = root;
        queue.push_back(mate[cell]);
      }
    }
    return false;
  };
  open.for_each([&](Cell root) {
    poll();
    if (mate[root] == kPass && augment(root)) ++matching.pairs;
  });
  return matching;
}

}  // namespace synth
