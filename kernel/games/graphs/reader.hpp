// Graphs from files: see docs/graphs.md.
#pragma once

#include "base/text.hpp"
#include "kernel/games/graph.hpp"

namespace synth {

/// The formats that can be taken for each other. DIMACS and graph6 show what they are.
enum class GraphFormat : std::uint8_t { kUnstated, kEdges, kCounted, kAdjacency, kMatrix, kMetis };

/// From the value of --graph-format. Throws `InputError`.
GraphFormat graph_format_named(std::string_view name);

struct GraphFile {
  Graph graph;
  std::vector<std::string> warnings;
};

/// Throws `InputError`, also for a file that can be read in two ways. `source` names the text in errors.
GraphFile read_graph(std::string_view text, const std::string& source, GraphFormat format = GraphFormat::kUnstated);

inline Graph parse_graph(std::string_view text, const std::string& source) { return read_graph(text, source).graph; }

}  // namespace synth
