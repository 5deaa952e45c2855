// Lists of edges and of neighbours, with the headers and the counts that may stand above them.
#include <fmt/format.h>

#include "kernel/games/graphs/listing.hpp"

namespace synth::graphs {
namespace {

struct Header {
  Row row;
  std::size_t from = 0;
  std::size_t to = 0;
};

/// By the usual names of the two ends' columns, or by the empty cell that pandas puts above its index.
std::optional<Header> as_header(Row row, bool above_numbers) {
  using Titles = std::pair<std::string_view, std::string_view>;
  std::vector<Titles> usual = {{"source", "target"}, {"from", "to"}, {"src", "dst"}, {"source", "destination"}};
  // These could be vertices, unless the vertices are numbers.
  if (above_numbers)
    usual.insert(usual.end(),
                 {{"u", "v"}, {"node1", "node2"}, {"vertex1", "vertex2"}, {"id1", "id2"}, {"tail", "head"}});
  const bool indexed = row[0].empty();
  if (row.layout == Row::Layout::kTabs) {
    row.drop_empty_cells();
    if (indexed) row.entries.insert(row.entries.begin(), Entry());
  }
  const auto column = [&](std::string_view title) -> std::size_t {
    const auto plain = [](const Entry& cell) { return replaced(replaced(lower_case(cell.text), "_", ""), " ", ""); };
    return std::ranges::find(row.entries, title, plain) - row.entries.begin();
  };
  for (const auto& [from, to] : usual) {
    const auto [left, right] = std::minmax({column(from), column(to)});
    if (right < row.size()) return Header{row, left, right};
  }
  if (indexed && row.size() == 3 && row.layout != Row::Layout::kTabs) return Header{row, 1, 2};
  return std::nullopt;
}

class ListReader {
 public:
  ListReader(const Lines& start, GraphFormat format) : start_(start), format_(format) {}

  Graph read() {
    if (format_ == GraphFormat::kCounted) return read_counted();
    if (format_ != GraphFormat::kAdjacency) find_header();
    read_rows(header_ ? header_->row.line : 0);
    if (header_ && !is_header_plain()) {
      header_.reset();
      read_rows(0);
    }
    if (listing_.names.size() == 0) start_.fail("it has no vertex: expected two names a line, DIMACS or graph6");
    if (header_ && listing_.edges.empty()) start_.fail_at(header_->row.line, "there is no edge below this header");
    if (format_ == GraphFormat::kUnstated && !header_ && starts_with_counts()) return read_counted();
    require_even_weights();
    if (format_ == GraphFormat::kUnstated) refuse_doubts(listing_, start_);
    return take_graph();
  }

 private:
  /// What served only the doubts is freed first, for the graph to use.
  Graph take_graph() {
    Names names = std::move(listing_.names);
    const std::vector<Edge> edges = std::move(listing_.edges);
    listing_ = Listing();
    return {std::move(names), edges};
  }

  void find_header() {
    constexpr std::size_t kMostTitleRows = 30;
    Lines lines = start_;
    for (auto row = next_row(lines); row && titles_.size() < kMostTitleRows;) {
      auto below = next_row(lines);
      const bool above_numbers =
          titles_.empty() && below && below->size() > 1 && is_number((*below)[0]) && is_number((*below)[1]);
      header_ = as_header(*row, above_numbers && format_ == GraphFormat::kUnstated);
      if (header_) return;
      titles_.push_back(*std::exchange(row, std::move(below)));
    }
  }

  /// Whether neither the header nor a line above it could be an edge. If one could, only a stated format makes it one.
  [[nodiscard]] bool is_header_plain() const {
    const Row& header = header_->row;
    const auto names_a_vertex = [&](const Row& row) {
      return std::ranges::any_of(row.entries, [&](const Entry& cell) { return listing_.mentions(cell.text) > 0; });
    };
    const auto like_an_edge = [&](const Row& row) {
      const bool alike = row.layout == header.layout && row.size() == header.size();
      const bool no_prose = row.size() == 1 || std::ranges::all_of(row.entries, is_number, &Entry::text);
      return (alike && row.line + 1 == header.line) || ((alike || no_prose) && names_a_vertex(row));
    };
    const auto title = std::ranges::find_if(titles_, like_an_edge);
    const bool only_ends = header.size() == 2 || (header.size() == 3 && is_number(header[2]) && !header[0].empty());
    if (title == titles_.end() && !(only_ends && names_a_vertex(header))) return true;
    if (format_ == GraphFormat::kEdges) return false;
    start_.fail_at(title == titles_.end() ? header.line : title->line,
                   "this line could be a heading or a part of the graph: start a heading with #, or give "
                   "--graph-format edges");
  }

  /// Those after the line of that number.
  void read_rows(int skipped) {
    listing_ = {.has_header = header_.has_value(), .of_neighbours = format_ == GraphFormat::kAdjacency};
    unweighted_line_ = 0;
    Lines lines = start_;
    while (lines.number() < skipped) lines.next();
    const Row::Layout table = header_ && header_->row.is_tabular() ? header_->row.layout : Row::Layout::kSpaces;
    while (auto row = next_row(lines, table)) {
      const bool aligned = row->layout == Row::Layout::kTabs && (!header_ || row->size() > header_->row.size());
      if (aligned) row->drop_empty_cells();
      if (row->layout == Row::Layout::kColon && listing_.layouts.empty() && format_ == GraphFormat::kUnstated)
        listing_.of_neighbours = true;
      if (row->size() > 1) listing_.layouts.try_emplace(row->layout, *row);
      if (listing_.first.line == 0) listing_.first = *row;
      add(*row);
      listing_.last = *std::move(row);
    }
  }

  void add(const Row& row) {
    const bool alone = row.size() == 1 && (!header_ || header_->from == 0);
    if (!alone && !listing_.of_neighbours) require_edge(row);
    const bool by_header = header_ && !alone;
    const Cell start = vertex(row, by_header ? header_->from : 0);
    if (std::exchange(listing_.vertices[start].starts_a_line, true)) listing_.starts_differ = false;
    const std::size_t second = by_header ? header_->to : 1;
    for (std::size_t i = second; i < row.size() && (i == second || listing_.of_neighbours); ++i) {
      const Cell end = vertex(row, i);
      listing_.vertices[start].has_an_edge = listing_.vertices[end].has_an_edge = true;
      listing_.vertices[end].ends_an_edge = true;
      listing_.edges.emplace_back(start, end);
    }
  }

  void require_edge(const Row& row) {
    if (header_) {
      const Row& header = header_->row;
      if (row.size() <= header_->to || row.size() > header.size())
        start_.fail_at(row.line, fmt::format("this line has {} columns, and the header {}", row.size(), header.size()));
      if (std::ranges::equal(row.entries, header.entries, {}, &Entry::text, &Entry::text))
        start_.fail_at(row.line, "this line repeats the header");
    } else if (row.size() == 2) {
      if (unweighted_line_ == 0) unweighted_line_ = row.line;
    } else if (row.size() == 3 && is_number(row[2])) {
      listing_.weights.push_back(row[2]);
    } else {
      start_.fail_at(row.line, fmt::format("an edge is two names, perhaps with a weight, and this line has {} fields: "
                                           "start a title with #, name the columns source and target, or give "
                                           "--graph-format adjacency, matrix or metis",
                                           row.size()));
    }
  }

  void require_even_weights() const {
    if (unweighted_line_ == 0 || listing_.weights.empty()) return;
    start_.fail_at(unweighted_line_,
                   "some edges have a weight and this one has none: for a list of neighbours, give --graph-format "
                   "adjacency");
  }

  Cell vertex(const Row& row, std::size_t column) {
    if (row[column].empty()) start_.fail_at(row.line, fmt::format("the name in column {} is missing", column + 1));
    const Cell cell = listing_.names.add(row[column]);
    if (cell >= kMostCells) start_.fail_at(row.line, fmt::format("past the limit of {} vertices", kMostCells));
    if (cell == std::ssize(listing_.vertices))
      listing_.vertices.push_back({.line = row.line, .quoted = row.entries[column].quoted});
    ++listing_.vertices[cell].mentions;
    return cell;
  }

  /// The least number of a vertex, where all but the first line's own are among so many numbers from 0 or from 1.
  [[nodiscard]] std::optional<Count> numbering(Count size, const Row& counts) const {
    const Count lowest = listing_.mentions("0") > 0 ? 0 : 1;
    for (Cell cell = 0; cell < listing_.names.size(); ++cell) {
      if (listing_.vertices[cell].line == counts.line && !is_used_below(listing_.names[cell])) continue;
      const auto number = parse_integer(listing_.names[cell]);
      if (number < lowest || number >= lowest + size || std::to_string(*number) != listing_.names[cell])
        return std::nullopt;
    }
    return lowest;
  }
  [[nodiscard]] bool is_used_below(const std::string& name) const {
    return listing_.mentions(name) > std::ranges::count(listing_.first.entries, name, &Entry::text);
  }

  [[nodiscard]] bool starts_with_counts() const {
    const Row& first = listing_.first;
    const Count edges = std::ssize(listing_.edges) - 1;
    if (first.size() != 2 || !first.is_tabular() || edges < 1 || parse_integer(first[1]) != edges) return false;
    const bool loop = first[0] == first[1];
    const int own = static_cast<int>(!is_used_below(first[0])) + static_cast<int>(!loop && !is_used_below(first[1]));
    const Count named = listing_.names.size() - own;
    const Count size = parse_integer(first[0]).value_or(-1);
    if (size < named || size > kMostCells || (size > named && !numbering(size, first))) return false;
    if (loop || own == 2 || !listing_.weights.empty()) return true;
    start_.fail_at(first.line,
                   "this line could be an edge, or the counts of vertices and edges: give --graph-format edges or "
                   "counted");
  }

  Graph read_counted() {
    Lines lines = start_;
    const Row counts = next_row(lines).value_or(Row());
    const Count size = counts.size() == 2 ? parse_integer(counts[0]).value_or(-1) : -1;
    if (size < 0 || size > kMostCells)
      lines.fail(fmt::format("expected the counts of vertices, up to {}, and of edges", kMostCells));
    read_rows(counts.line);
    require_even_weights();
    const auto lowest = numbering(size, counts);
    if (parse_integer(counts[1]) != std::ssize(listing_.edges) || (size != listing_.names.size() && !lowest)) {
      lines.fail(fmt::format("these counts don't fit the {} and {} below", plural(listing_.names.size(), "name"),
                             plural(std::ssize(listing_.edges), "edge")));
    }
    if (format_ == GraphFormat::kUnstated) {
      listing_.has_header = true;
      refuse_doubts(listing_, start_);
    }
    for (Count vertex = 0; lowest && vertex < size; ++vertex) listing_.names.add(std::to_string(*lowest + vertex));
    return take_graph();
  }

  const Lines& start_;
  GraphFormat format_;
  std::optional<Header> header_;
  /// The rows above the header.
  std::vector<Row> titles_;
  Listing listing_;
  int unweighted_line_ = 0;
};

}  // namespace

Graph read_list(const Lines& start, GraphFormat format) { return ListReader(start, format).read(); }

}  // namespace synth::graphs
