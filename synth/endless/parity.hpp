// Parity games on a listed graph, by Zielonka's recursion.
#pragma once

#include <map>
#include <vector>

#include "kernel/rules/rules.hpp"

namespace synth::endless {

/// Every node has a successor.
struct ParityGraph {
  std::vector<std::vector<int>> next;
  std::vector<Side> mover;
  std::vector<Count> colour;
  /// Who wins where the greatest colour that recurs is even.
  Side even = Side::kHero;

  [[nodiscard]] Side served_by(Count one) const { return one % 2 == 0 ? even : other(even); }
};

/// By node.
struct ParitySolution {
  std::vector<Side> winner;
  /// The successor to take, where the mover is the winner.
  std::vector<int> choice;
};

ParitySolution solve_parity(const ParityGraph& graph);

/// The nodes that play can reach from one, where its winner keeps to his choices, and his progress measure on them.
struct ParityMeasure {
  std::vector<int> nodes;
  /// For each colour that is bad for him, and by node: how often play can meet it before it meets a greater one.
  std::map<Count, std::vector<int>, std::greater<>> visits;
};

ParityMeasure measure_from(const ParityGraph& graph, const ParitySolution& solution, int start);

}  // namespace synth::endless
