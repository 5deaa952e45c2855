// Graphs from files: see docs/graphs.md.
#pragma once

#include "base/text.hpp"
#include "kernel/games/graph.hpp"

namespace synth {

struct GraphFile {
  Graph graph;
  /// Where a line could have been read in another way.
  std::vector<std::string> warnings;
};

/// Reads DIMACS, graph6 or an edge list. `source` names the text in errors.
GraphFile read_graph(std::string_view text, const std::string& source);
GraphFile read_edge_list(std::string_view text, const std::string& source);

inline Graph parse_graph(std::string_view text, const std::string& source) { return read_graph(text, source).graph; }

}  // namespace synth
