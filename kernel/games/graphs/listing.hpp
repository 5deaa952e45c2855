// What a list of edges or of neighbours says when it is read as it stands, and the doubts about that reading.
#pragma once

#include <map>

#include "kernel/games/graphs/formats.hpp"

namespace synth::graphs {

struct Listing {
  struct Vertex {
    /// Where it is first named.
    int line = 0;
    int mentions = 0;
    bool quoted = false;
    bool starts_a_line = false;
    bool has_an_edge = false;
    bool ends_an_edge = false;
  };
  Names names;
  std::vector<Vertex> vertices;
  std::vector<Edge> edges;
  /// The third entry of each edge, where no header names the columns.
  std::vector<std::string> weights;
  bool has_header = false;
  /// Its lines are lists of neighbours.
  bool of_neighbours = false;
  /// No two lines start with the same name.
  bool starts_differ = true;
  Row first;
  Row last;
  /// Of the lines with more than one entry: the first in each layout.
  std::map<Row::Layout, Row> layouts;

  [[nodiscard]] int mentions(std::string_view name) const {
    const auto vertex = names.find(name);
    return vertex ? vertices[*vertex].mentions : 0;
  }
};

/// Throws `InputError`, naming both readings and how to choose, where the file could as well mean another graph.
void refuse_doubts(const Listing& listing, const Lines& lines);

}  // namespace synth::graphs
