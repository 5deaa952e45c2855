// One reader for each format. Under `kUnstated`, each reads only what can mean nothing else.
#pragma once

#include "kernel/games/graphs/reader.hpp"
#include "kernel/games/graphs/rows.hpp"

namespace synth::graphs {

/// Edges, counted edges, or lists of neighbours.
Graph read_list(const Lines& start, GraphFormat format);
/// Unless the format is `stated`, these give nothing for a file that is not in it.
std::optional<Graph> read_matrix(const Lines& start, bool stated);
std::optional<Graph> read_metis(Lines lines, bool stated);

Names numbered(Count first, Count count);

}  // namespace synth::graphs
