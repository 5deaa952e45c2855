// Formats in which a line's place says which vertex it is about: adjacency matrices, and METIS.
#include <fmt/format.h>

#include "kernel/games/graphs/formats.hpp"

namespace synth::graphs {
namespace {

bool is_symmetric(const Graph& graph, std::vector<Edge> arcs) {
  std::ranges::sort(arcs);
  const bool loop = std::ranges::any_of(arcs, [](const Edge& arc) { return arc.first == arc.second; });
  return !loop && std::ranges::adjacent_find(arcs) == arcs.end() && arcs.size() == 2 * graph.edges().size();
}

/// The rows below `labels`, each led by its label or not. Only a matrix that is `stated` may have weights.
std::optional<Graph> square_of(Lines lines, Names labels, bool stated) {
  const auto size = static_cast<std::size_t>(labels.size());
  std::vector<Edge> arcs;
  Cell vertex = 0;
  for (; const auto row = next_row(lines); ++vertex) {
    if (vertex == labels.size()) return std::nullopt;
    const std::size_t skipped = row->size() > size && (*row)[0] == labels[vertex] ? 1 : 0;
    if (row->size() != skipped + size) return std::nullopt;
    for (Cell other = 0; other < labels.size(); ++other) {
      const auto weight = number_in((*row)[skipped + other]);
      if (!weight || (!stated && *weight != 0 && *weight != 1)) return std::nullopt;
      if (*weight != 0) arcs.emplace_back(vertex, other);
    }
  }
  if (vertex < labels.size()) return std::nullopt;
  Graph graph(std::move(labels), arcs);
  return stated || is_symmetric(graph, std::move(arcs)) ? std::optional(std::move(graph)) : std::nullopt;
}

}  // namespace

std::optional<Graph> read_matrix(const Lines& start, bool stated) {
  // Two columns are an edge list far more often.
  const std::size_t least = stated ? 1 : 3;
  Lines below = start;
  if (auto top = next_row(below); top && top->size() >= least && std::ssize(top->entries) <= kMostCells) {
    if (auto graph = square_of(start, numbered(0, std::ssize(top->entries)), stated)) return graph;
    top->drop_empty_cells();
    Names labels;
    for (const Entry& label : top->entries) labels.add(label.text);
    if (std::cmp_equal(labels.size(), top->size())) {
      if (auto graph = square_of(below, std::move(labels), stated)) return graph;
    }
  }
  if (stated) start.fail("this is not a square of numbers, with or without the names of its columns and rows");
  return std::nullopt;
}

std::optional<Graph> read_metis(Lines lines, bool stated) {
  const auto misfit = [&](int line, std::string_view cause) -> std::optional<Graph> {
    if (stated) lines.fail_at(line, cause);
    return std::nullopt;
  };
  const Row counts = next_row(lines).value_or(Row());
  const bool unweighted = counts.size() == 2 || (counts.size() == 3 && parse_integer(counts[2]) == 0);
  const Count size = unweighted ? parse_integer(counts[0]).value_or(0) : 0;
  if (size < 1 || size > kMostCells)
    return misfit(counts.line,
                  fmt::format("expected the counts of vertices, up to {}, and of edges, and no weights", kMostCells));
  std::vector<Edge> arcs;
  std::size_t widest = 0;
  // A blank line is a vertex with no neighbours.
  for (Cell vertex = -1; const auto line = lines.next();) {
    if (!line->starts_with('%')) ++vertex;
    const auto words = split_words(line->substr(0, line->find('%')));
    widest = std::max(widest, words.size());
    for (const std::string_view word : words) {
      const Count other = parse_integer(word).value_or(0);
      if (vertex >= size || other < 1 || other > size)
        return misfit(lines.number(), fmt::format("expected {} lines of numbers from 1 to {}", size, size));
      arcs.emplace_back(vertex, other - 1);
    }
  }
  const Count edges = std::ssize(arcs) / 2;
  if (parse_integer(counts[1]) != edges) return misfit(counts.line, fmt::format("it has {}", plural(edges, "edge")));
  Graph graph(numbered(1, size), arcs);
  if (!is_symmetric(graph, arcs)) return misfit(0, "each edge must be listed once from either end");
  // A triangle is the same graph when its lines are taken for edges, and so is a graph with none.
  if (!stated && widest <= 2 && edges > 0 && (size != 3 || edges != 3)) {
    lines.fail_at(counts.line,
                  "this could be METIS, with a vertex's neighbours on each line, or an edge list: give --graph-format "
                  "metis, or edges, or counted if this line counts the edges below");
  }
  return graph;
}

}  // namespace synth::graphs
