// Tarjan's method, with a stack of its own. Inside a component, vertices are in the order in which the walk left them.
#include "base/components.hpp"

#include <algorithm>
#include <limits>

#include "base/ids.hpp"

namespace synth {

template <class Vertex>
std::vector<std::vector<Vertex>> components(const std::vector<std::vector<Vertex>>& next,
                                            const std::vector<Vertex>& roots) {
  constexpr int kPlaced = std::numeric_limits<int>::max();
  struct Visit {
    Vertex vertex;
    int lowest;
    std::size_t first_waiting;
    std::size_t edges_done = 0;
  };
  std::vector<std::vector<Vertex>> found;
  std::vector<int> reached(next.size());
  std::vector<Vertex> waiting;
  std::vector<Visit> path;
  int clock = 0;
  const auto enter = [&](Vertex vertex) { path.push_back({vertex, reached[vertex] = ++clock, waiting.size()}); };
  for (const Vertex root : roots) {
    if (reached[root] == 0) enter(root);
    while (!path.empty()) {
      if (Visit& top = path.back(); top.edges_done < next[top.vertex].size()) {
        const Vertex target = next[top.vertex][top.edges_done++];
        if (reached[target] != 0) top.lowest = std::min(top.lowest, reached[target]);
        if (reached[target] == 0) enter(target);
        continue;
      }
      const Visit done = path.back();
      path.pop_back();
      waiting.push_back(done.vertex);
      if (done.lowest < reached[done.vertex]) {
        path.back().lowest = std::min(path.back().lowest, done.lowest);
        continue;
      }
      for (const Vertex member :
           found.emplace_back(waiting.begin() + static_cast<std::ptrdiff_t>(done.first_waiting), waiting.end()))
        reached[member] = kPlaced;
      waiting.resize(done.first_waiting);
    }
  }
  return found;
}

template std::vector<std::vector<int>> components(const std::vector<std::vector<int>>&, const std::vector<int>&);
template std::vector<std::vector<PlaceId>> components(const std::vector<std::vector<PlaceId>>&,
                                                      const std::vector<PlaceId>&);

}  // namespace synth
