#include "kernel/games/graphs/reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/errors.hpp"
#include "base/poll.hpp"
#include "kernel/games/graphs/formats.hpp"
#include "kernel/games/slips/slips.hpp"

namespace synth {
namespace {

using Words = std::vector<std::string_view>;

Words dimacs_words(std::string_view line) { return split_words(line.substr(0, line.find_first_of("#%"))); }

void refuse_other_formats(std::string_view text, const std::string& source) {
  constexpr std::size_t kEnough = 2000;
  std::string start;
  for (Lines lines(text.substr(0, kEnough), source); const auto line = lines.next();) {
    const Words words = split_words(*line);
    if (words.empty() || words[0].starts_with('#') || words[0].starts_with("//") || words[0] == "Creator" ||
        words[0] == "Version")
      continue;
    for (const std::string_view word : words) start += lower_case(word);
  }
  constexpr std::array<std::pair<std::string_view, std::string_view>, 14> kOpenings = {
      {{"<graphml", "GraphML"},
       {"<?xml", "GraphML, or other XML"},
       {"graph[", "GML"},
       {"%%matrixmarket", "MatrixMarket"},
       {"(;", "SGF"},
       {"graph{", "DOT"},
       {"graphg{", "DOT"},
       {"digraph", "DOT"},
       {"strictgraph", "DOT"},
       {"*vertices", "Pajek"},
       {">>sparse6<<", "sparse6"},
       {">>digraph6<<", "digraph6"},
       {"{\"", "JSON"},
       {"[[", "JSON"}}};
  for (const auto& [opening, format] : kOpenings) {
    if (start.starts_with(opening))
      Lines("", source).fail(fmt::format("this is {}: save the graph as an edge list, DIMACS or graph6", format));
  }
}

/// By its 'p' line, or else by having only the lines that would follow one.
bool looks_like_dimacs(std::string_view text, const std::string& source) {
  bool edges = false;
  bool others = false;
  for (Lines lines(text, source); const auto line = lines.next();) {
    const Words words = dimacs_words(*line);
    const std::string head = words.empty() ? "c" : lower_case(words[0]);
    if (head == "p" && words.size() > 2) {
      const std::string kind = lower_case(words[1]);
      if (kind == "edge" || kind == "edges" || kind == "col" ||
          (words.size() == 4 && parse_integer(words[2]) && parse_integer(words[3])))
        return true;
    }
    edges = edges || (head == "e" && words.size() > 2 && parse_integer(words[1]) && parse_integer(words[2]));
    others = others || (head != "e" && head != "c");
  }
  return edges && !others;
}

GraphFile read_dimacs(Lines lines) {
  std::optional<Names> names;
  Count declared = 0;
  std::vector<Edge> edges;
  while (const auto line = lines.next()) {
    const Words words = dimacs_words(*line);
    const std::string head = words.empty() ? "c" : lower_case(words[0]);
    if (head.starts_with('c') || head == "n" || head == "d" || head == "v" || head == "x") continue;
    if (head == "p") {
      if (names) lines.fail("a second 'p' line");
      const std::string kind = words.size() == 4 ? lower_case(words[1]) : "";
      const auto count = kind == "edge" || kind == "edges" || kind == "col" ? parse_integer(words[2]) : std::nullopt;
      if (!count || *count < 0 || !parse_integer(words[3])) lines.fail("expected 'p edge VERTICES EDGES'");
      if (*count > kMostCells) lines.fail(fmt::format("{} vertices are past the limit of {}", *count, kMostCells));
      names = graphs::numbered(1, *count);
      declared = parse_integer(words[3]).value();
      continue;
    }
    if (head != "e" || words.size() < 3 || words.size() > 4) lines.fail("expected an edge, as in 'e 1 2'");
    if (!names) lines.fail("an edge before the line 'p edge VERTICES EDGES'");
    const auto vertex = [&](std::string_view word) {
      const auto number = parse_integer(word);
      if (!number || *number < 1 || *number > names->size())
        lines.fail(fmt::format("{} is not a vertex: they run from 1 to {}", quote(word), names->size()));
      return static_cast<Cell>(*number - 1);
    };
    edges.emplace_back(vertex(words[1]), vertex(words[2]));
  }
  if (!names) lines.fail_at(0, "no line 'p edge VERTICES EDGES'");
  const std::string counts = fmt::format("it declares {}, and has {}", plural(declared, "edge"), edges.size());
  GraphFile file{{std::move(*names), edges}};
  if (std::ssize(edges) >= declared) return file;
  if (2 * std::ssize(edges) != declared) lines.fail_at(0, counts + ": is the file cut short?");
  file.warnings = {lines.message(0, counts + ", so each is taken to be counted from both ends")};
  return file;
}

/// The vertices of a word in graph6, and where its edges start. Nothing unless its length is right.
std::optional<std::pair<Count, std::size_t>> graph6_size(std::string_view word) {
  if (word.empty() || !std::ranges::all_of(word, [](char c) { return c >= '?' && c <= '~'; })) return std::nullopt;
  const std::size_t start = word[0] == '~' ? 4 : 1;
  Count size = 0;
  for (const char digit : word.substr(start == 1 ? 0 : 1, start == 1 ? 1 : 3)) size = (size * 64) + (digit - '?');
  return std::cmp_equal(start + (((size * (size - 1) / 2) + 5) / 6), word.size())
             ? std::optional(std::pair(size, start))
             : std::nullopt;
}

std::optional<Graph> read_graph6(std::string_view text, const std::string& source) {
  constexpr std::string_view kHeader = ">>graph6<<";
  const bool announced = text.starts_with(kHeader) || lower_case(source).ends_with(".g6");
  if (text.starts_with(kHeader)) text.remove_prefix(kHeader.size());
  Words words;
  Lines lines(text, source);
  while (const auto line = lines.next()) {
    const Words more = split_words(*line);
    if (more.empty()) continue;
    if (more.size() > 1 || !graph6_size(more[0])) {
      if (more.size() == 1 && words.empty() && more[0].size() > 2 && more[0][0] == ':')
        lines.fail("this is sparse6: save the graph as graph6");
      if (announced) lines.fail("this is not graph6, or it is cut short");
      return std::nullopt;
    }
    words.push_back(more[0]);
  }
  if (words.empty()) return std::nullopt;
  if (words.size() > 1) lines.fail_at(0, fmt::format("it holds {} graphs in graph6: give one", words.size()));
  const auto [size, start] = graph6_size(words[0]).value();
  std::vector<Edge> edges;
  std::size_t bit = 0;
  for (Cell b = 1; b < size; ++b, poll()) {
    for (Cell a = 0; a < b; ++a, ++bit) {
      if ((((words[0][start + (bit / 6)] - '?') >> (5 - (bit % 6))) & 1) != 0) edges.emplace_back(a, b);
    }
  }
  return Graph(graphs::numbered(0, size), edges);
}

}  // namespace

Names graphs::numbered(Count first, Count count) {
  Names names;
  for (Count vertex = first; vertex < first + count; ++vertex) names.add(std::to_string(vertex));
  return names;
}

GraphFormat graph_format_named(std::string_view name) {
  constexpr std::array<std::string_view, 5> kNames = {"edges", "counted", "adjacency", "matrix", "metis"};
  const auto place = std::ranges::find(kNames, lower_case(name)) - kNames.begin();
  if (place == std::ssize(kNames))
    throw InputError(fmt::format("--graph-format takes {}, not {}", fmt::join(kNames, "|"), quote(name)));
  return static_cast<GraphFormat>(place + 1);
}

GraphFile read_graph(std::string_view text, const std::string& source, GraphFormat format) {
  refuse_odd_line_ends(text, source);
  const Lines start(text, source);
  if (format == GraphFormat::kMatrix) return {graphs::read_matrix(start, true).value()};
  if (format == GraphFormat::kMetis) return {graphs::read_metis(start, true).value()};
  if (format == GraphFormat::kUnstated) {
    refuse_other_formats(text, source);
    if (auto graph = read_graph6(text, source)) return {*std::move(graph)};
    if (looks_like_dimacs(text, source)) return read_dimacs(start);
    if (auto graph = graphs::read_matrix(start, false)) return {*std::move(graph)};
    if (auto graph = graphs::read_metis(start, false)) return {*std::move(graph)};
  }
  return {graphs::read_list(start, format)};
}

}  // namespace synth
