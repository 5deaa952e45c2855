#include "synth/endless/parity.hpp"

#include <algorithm>
#include <numeric>

#include "base/components.hpp"
#include "base/poll.hpp"

namespace synth::endless {
namespace {

/// A subgame is a list of nodes, each with a successor in it. Those of the subgame at hand have the greatest depth.
class Zielonka {
 public:
  explicit Zielonka(const ParityGraph& graph)
      : solution{std::vector<Side>(graph.next.size()), std::vector<int>(graph.next.size())},
        graph_(graph),
        previous_(graph.next.size()),
        depth_(graph.next.size()),
        escapes_(graph.next.size()) {
    for (int node = 0; node < std::ssize(graph.next); ++node) {
      for (const int next : graph.next[node]) previous_[next].push_back(node);
    }
  }

  void solve(std::vector<int> nodes, int depth) {
    while (!nodes.empty()) {
      poll();
      const Count top = graph_.colour[std::ranges::max(nodes, {}, [&](int node) { return graph_.colour[node]; })];
      const Side side = graph_.served_by(top);
      for (const int node : nodes) depth_[node] = depth;
      std::vector<int> goals = nodes;
      std::erase_if(goals, [&](int node) { return graph_.colour[node] != top; });
      for (const int goal : goals)
        solution.choice[goal] = *std::ranges::find(graph_.next[goal], depth, [&](int next) { return depth_[next]; });
      std::vector<int> lost = without_attractor(nodes, std::move(goals), side, depth);
      solve(lost, depth + 1);
      std::erase_if(lost, [&](int node) { return solution.winner[node] == side; });
      if (lost.empty()) break;
      for (const int node : nodes) depth_[node] = depth;
      nodes = without_attractor(nodes, std::move(lost), other(side), depth);
    }
    for (const int node : nodes) depth_[node] = depth - 1;
  }

  ParitySolution solution;

 private:
  /// Gives the side the nodes from which he forces his way to the goals, and takes them out of the subgame.
  std::vector<int> without_attractor(std::vector<int> nodes, std::vector<int> goals, Side side, int depth) {
    for (const int node : nodes) {
      const auto inside = std::ranges::count(graph_.next[node], depth, [&](int next) { return depth_[next]; });
      escapes_[node] = graph_.mover[node] == side ? 1 : static_cast<int>(inside);
    }
    for (const int goal : goals) depth_[goal] = depth - 1;
    for (std::size_t done = 0; done < goals.size(); ++done) {
      const int goal = goals[done];
      solution.winner[goal] = side;
      for (const int node : previous_[goal]) {
        if (depth_[node] != depth || --escapes_[node] > 0) continue;
        depth_[node] = depth - 1;
        solution.choice[node] = goal;
        goals.push_back(node);
      }
    }
    std::erase_if(nodes, [&](int node) { return depth_[node] != depth; });
    return nodes;
  }

  const ParityGraph& graph_;
  std::vector<std::vector<int>> previous_;
  std::vector<int> depth_;
  std::vector<int> escapes_;
};

/// No cycle of the plays has the colour as its greatest, so a node of that colour is a component by itself.
std::vector<int> visits_of(const ParityGraph& graph, std::vector<std::vector<int>> plays, const std::vector<int>& nodes,
                           Count colour) {
  for (const int node : nodes) {
    if (graph.colour[node] > colour) plays[node].clear();
  }
  std::vector<int> visits(plays.size());
  for (const std::vector<int>& component : components(plays, nodes)) {
    int most = 0;
    for (const int node : component) {
      for (const int next : plays[node]) most = std::max(most, visits[next]);
    }
    for (const int node : component) visits[node] = most + (graph.colour[node] == colour ? 1 : 0);
  }
  return visits;
}

}  // namespace

ParitySolution solve_parity(const ParityGraph& graph) {
  std::vector<int> nodes(graph.next.size());
  std::iota(nodes.begin(), nodes.end(), 0);
  Zielonka solver(graph);
  solver.solve(std::move(nodes), 1);
  return std::move(solver.solution);
}

ParityMeasure measure_from(const ParityGraph& graph, const ParitySolution& solution, int start) {
  const Side winner = solution.winner[start];
  std::vector<std::vector<int>> plays = graph.next;
  for (std::size_t node = 0; node < plays.size(); ++node) {
    if (graph.mover[node] == winner) plays[node] = {solution.choice[node]};
  }
  ParityMeasure measure;
  for (const std::vector<int>& component : components(plays, {start}))
    measure.nodes.insert(measure.nodes.end(), component.begin(), component.end());
  for (const int node : measure.nodes) {
    const Count colour = graph.colour[node];
    if (graph.served_by(colour) != winner && !measure.visits.contains(colour))
      measure.visits[colour] = visits_of(graph, plays, measure.nodes, colour);
  }
  return measure;
}

}  // namespace synth::endless
