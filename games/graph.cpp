#include "games/graph.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace synth {
namespace {

using Words = std::vector<std::string_view>;

/// A list's edge has two words, so a longer line that starts with "p" or "e" marks DIMACS.
bool looks_like_dimacs(std::string_view text) {
  Lines lines(text, "");
  if (text.find('\0') != std::string_view::npos) return false;
  while (const auto line = lines.next()) {
    const Words words = split_words(line->substr(0, line->find_first_of("#%")), ",;");
    const std::string head = words.empty() ? "" : lower_case(words[0]);
    if (words.size() > 2 && (head == "p" || head == "e")) return true;
  }
  return false;
}

Names dimacs_vertices(const Words& words, const Lines& lines) {
  const std::string kind = words.size() == 4 ? lower_case(words[1]) : "";
  const auto count = kind == "edge" || kind == "edges" || kind == "col" ? parse_integer(words[2]) : std::nullopt;
  if (!count || *count < 0 || !parse_integer(words[3])) lines.fail("expected 'p edge VERTICES EDGES'");
  if (*count > kMostCells) lines.fail(fmt::format("{} vertices are past the limit of {}", *count, kMostCells));
  Names names;
  for (Count vertex = 1; vertex <= *count; ++vertex) names.add(std::to_string(vertex));
  return names;
}

Graph parse_dimacs(Lines& lines) {
  std::optional<Names> names;
  std::vector<Edge> edges;
  while (const auto line = lines.next()) {
    const Words words = split_words(line->substr(0, line->find_first_of("#%")));
    const std::string head = words.empty() ? "c" : lower_case(words[0]);
    if (head.starts_with('c') || head == "n") continue;
    if (head == "p") {
      if (names) lines.fail("a second 'p' line");
      names = dimacs_vertices(words, lines);
      continue;
    }
    if (head != "e" || words.size() != 3) lines.fail("expected an edge, as in 'e 1 2'");
    if (!names) lines.fail("an edge before the line 'p edge VERTICES EDGES'");
    const auto vertex = [&](std::string_view word) {
      const auto number = parse_integer(word);
      if (!number || *number < 1 || *number > names->size()) {
        lines.fail(fmt::format("{} is not a vertex: they run from 1 to {}", quote(word), names->size()));
      }
      return static_cast<Cell>(*number - 1);
    };
    edges.emplace_back(vertex(words[1]), vertex(words[2]));
  }
  if (!names) lines.fail_at(0, "no line 'p edge VERTICES EDGES'");
  return {std::move(*names), edges};
}

Graph parse_edge_list(Lines& lines) {
  Names names;
  std::vector<Edge> edges;
  while (const auto line = lines.next()) {
    Words words = split_words(*line, ",;");
    words.erase(std::ranges::find_if(words, [](std::string_view word) { return word[0] == '#' || word[0] == '%'; }),
                words.end());
    if (words.empty()) continue;
    if (words.size() != 2) lines.fail(fmt::format("an edge is two names, and this line has {}", words.size()));
    for (std::string_view& word : words) {
      if (word.size() > 2 && word.front() == '"' && word.back() == '"') word = word.substr(1, word.size() - 2);
    }
    const Cell from = names.add(words[0]);
    edges.emplace_back(from, names.add(words[1]));
    if (names.size() > kMostCells) lines.fail(fmt::format("past the limit of {} vertices", kMostCells));
  }
  if (edges.empty()) lines.fail_at(0, "no edges: expected DIMACS, or two names a line");
  return {std::move(names), edges};
}

}  // namespace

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

Graph parse_graph(std::string_view text, const std::string& source) {
  Lines lines(text, source);
  return looks_like_dimacs(text) ? parse_dimacs(lines) : parse_edge_list(lines);
}

}  // namespace synth
