// Edge lists. A line is two names and perhaps a weight, or one name for a vertex. The first line may be a header.
#include <fmt/format.h>

#include <set>

#include "base/rational.hpp"
#include "kernel/games/graphs/reader.hpp"

namespace synth {
namespace {

using Fields = std::vector<std::string_view>;

bool is_number(std::string_view word) { return Rational::parse(word).has_value(); }

/// Splits at white space, commas and semicolons outside quotes. It drops comments, and networkx's attributes in braces.
Fields words_of(std::string_view line) {
  Fields words;
  for (const std::string_view word : split_words(line, ",;")) {
    if (!words.empty() && word.data() < words.back().data() + words.back().size()) continue;
    if (word[0] == '#' || word[0] == '%' || word == "//" || (words.empty() && word.starts_with("//")) ||
        (words.size() > 1 && word[0] == '{'))
      break;
    const std::size_t start = word.data() - line.data();
    std::size_t end = word[0] == '"' ? line.find('"', start + 1) : std::string_view::npos;
    while (end != std::string_view::npos && line.substr(end).starts_with("\"\"")) end = line.find('"', end + 2);
    words.push_back(end == std::string_view::npos || end < start + word.size() ? word
                                                                               : line.substr(start, end + 1 - start));
  }
  return words;
}

/// Joins neighbouring words that have none of the separators between them.
Fields fields_of(const Fields& words, std::string_view separators) {
  Fields fields;
  for (const std::string_view word : words) {
    if (fields.empty() || separators.empty() ||
        std::string_view(fields.back().end(), word.begin()).find_first_of(separators) != std::string_view::npos) {
      fields.push_back(word);
    } else {
      fields.back() = {fields.back().begin(), word.end()};
    }
  }
  return fields;
}

std::string unquoted(std::string_view field) {
  const bool quoted = field.size() > 2 && field.front() == '"' && field.back() == '"';
  return quoted ? replaced(std::string(field.substr(1, field.size() - 2)), "\"\"", "\"") : std::string(field);
}

class EdgeListReader {
 public:
  EdgeListReader(std::string_view text, const std::string& source) : text_(text), source_(source) {}

  GraphFile read() {
    choose_separators();
    Fields first;
    for_each_row([&](const Fields& fields, const Lines& lines) {
      if (first_line_ != 0) return add(fields, lines);
      first = fields;
      first_line_ = lines.number();
      find_columns(fields);
    });
    if (first_line_ == 0) Lines("", source_).fail("no edges: expected DIMACS, graph6, or two names a line");
    if (!is_header(first)) read_again();
    if (edges_.empty()) warn(0, "it has no edges, so each line is taken for a vertex");
    if (weighted_ && !columns_ && std::ssize(edges_) == names_.size() &&
        std::ranges::all_of(thirds_, [&](const auto& name) { return has(name); }) && thirds_.size() == edges_.size())
      warn(0, "the third column is taken for weights, and not for a second neighbour");
    return {{std::move(names_), edges_}, std::move(warnings_)};
  }

 private:
  template <class Visit>
  void for_each_row(const Visit& visit) const {
    for (Lines lines(text_, source_); const auto line = lines.next();) {
      if (const Fields words = words_of(*line); !words.empty()) visit(fields_of(words, separators_), lines);
    }
  }
  void warn(int line, std::string_view text) { warnings_.push_back(Lines("", source_).message(line, text)); }
  [[nodiscard]] bool has(std::string_view field) const { return names_.find(unquoted(field)).has_value(); }

  /// Names may have spaces in a file where some line has tabs, or commas, between names that do.
  void choose_separators() {
    std::string_view chosen;
    bool all_weighted = true;
    for_each_row([&](const Fields& words, const Lines& /*lines*/) {
      all_weighted = all_weighted && words.size() == 3 && is_number(words[2]);
      for (const std::string_view separators : {"\t", ",;"}) {
        const std::size_t fields = words.size() > 2 ? fields_of(words, separators).size() : 0;
        if (fields > 1 && fields < words.size() && chosen != "\t") chosen = separators;
      }
    });
    if (!chosen.empty() && all_weighted)
      Lines("", source_)
          .fail("each line could be two names or have a weight: use one separator, or put the names in quotes");
    separators_ = chosen;
  }

  void find_columns(const Fields& fields) {
    const auto place = [&](std::string_view title) -> std::size_t {
      return std::ranges::find(fields, title, [](std::string_view field) { return lower_case(unquoted(field)); }) -
             fields.begin();
    };
    for (const auto& [from, to] : {std::pair("source", "target"), {"from", "to"}}) {
      if (std::max(place(from), place(to)) < fields.size()) columns_ = std::minmax({place(from), place(to)});
    }
  }

  void add(const Fields& fields, const Lines& lines) {
    const auto [from, to] = columns_.value_or(std::pair(0, 1));
    const bool weight = fields.size() == 3 && is_number(unquoted(fields[2]));
    if (fields.size() > 1 && (columns_ ? fields.size() <= to : fields.size() > 2 && !weight))
      lines.fail(
          fmt::format("an edge is two names, perhaps with a weight, and this line has {} fields", fields.size()));
    if (fields.size() > 1 && !columns_ && std::exchange(weighted_, weight) != weight && !edges_.empty())
      lines.fail("some edges have a weight and some have none: is this a list of neighbours?");
    if (weight && thirds_.size() == edges_.size()) thirds_.emplace(fields[2]);
    const Cell vertex = names_.add(unquoted(fields[fields.size() == 1 ? 0 : from]));
    if (fields.size() > 1) edges_.emplace_back(vertex, names_.add(unquoted(fields[to])));
    if (names_.size() > kMostCells) lines.fail(fmt::format("past the limit of {} vertices", kMostCells));
  }

  /// With the first line as data.
  void read_again() {
    names_ = {};
    edges_.clear();
    thirds_.clear();
    columns_.reset();
    for_each_row([&](const Fields& fields, const Lines& lines) { add(fields, lines); });
  }

  /// Once the other lines have been read.
  bool is_header(const Fields& first) {
    const bool known = std::ranges::any_of(first, [&](std::string_view field) { return has(field); });
    if (columns_ && (!known || first.size() > 2)) return true;
    if (first.size() == 2 && counts_the_rest(first)) return true;
    if (first.size() == 1 && !known &&
        (parse_integer(first[0]) == names_.size() || parse_integer(first[0]) == std::ssize(edges_)) && !edges_.empty())
      Lines("", source_)
          .fail_at(first_line_, "this number could be a count or a vertex: remove it, or move it to the end");
    static const std::set<std::string> titles = {"u",    "src",  "node1", "node_1", "vertex1", "id1",
                                                 "tail", "head", "start", "node",   "parent"};
    const bool unlike = !is_number(unquoted(first[0])) && std::ranges::all_of(names_.all(), is_number);
    if (columns_ ||
        (!known && !edges_.empty() && (first.size() == 1 || unlike || titles.contains(lower_case(unquoted(first[0]))))))
      warn(first_line_, fmt::format("this line is read as {}: if it is a header, start it with #",
                                    first.size() == 1 ? "a vertex" : "an edge"));
    return false;
  }

  bool counts_the_rest(const Fields& first) {
    const Count vertices = parse_integer(first[0]).value_or(-1);
    if (edges_.empty() || parse_integer(first[1]) != std::ssize(edges_) || vertices < names_.size() ||
        vertices > kMostCells)
      return false;
    const Count lowest = has("0") ? 0 : 1;
    const bool exact = vertices == names_.size();
    const auto in_range = [&](const std::string& name) {
      const auto number = parse_integer(name);
      return number >= lowest && number < lowest + vertices && std::to_string(*number) == name;
    };
    if (!exact && !std::ranges::all_of(names_.all(), in_range)) return false;
    const int ends =
        first[0] == first[1] || weighted_ ? 0 : static_cast<int>(has(first[0])) + static_cast<int>(has(first[1]));
    const bool header = ends < (exact ? 2 : 1);
    if (ends > 0) {
      warn(first_line_,
           header ? "this line is read as the counts of vertices and edges: if it is an edge, move it to the end"
                  : "this line is read as an edge: if it is a header, start it with #");
    }
    for (Count vertex = lowest; header && !exact && vertex < lowest + vertices; ++vertex)
      names_.add(std::to_string(vertex));
    return header;
  }

  std::string_view text_;
  const std::string& source_;
  /// Empty where white space separates too.
  std::string_view separators_;
  int first_line_ = 0;
  /// Where a header names the columns of the two ends.
  std::optional<std::pair<std::size_t, std::size_t>> columns_;
  bool weighted_ = false;
  /// The weights, for as long as they all differ.
  std::set<std::string> thirds_;
  Names names_;
  std::vector<Edge> edges_;
  std::vector<std::string> warnings_;
};

}  // namespace

GraphFile read_edge_list(std::string_view text, const std::string& source) {
  return EdgeListReader(text, source).read();
}

}  // namespace synth
