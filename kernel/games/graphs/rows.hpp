// The lines of a graph file, split into names and numbers, without comments, quotes and punctuation.
#pragma once

#include "base/text.hpp"

namespace synth::graphs {

struct Entry {
  std::string text;
  bool quoted = false;
};

struct Row {
  /// What parts the entries. The last three are as in `(a, b)`, `a -- b` and `a: b c`.
  enum class Layout : std::uint8_t { kSpaces, kCommas, kSemicolons, kTabs, kBrackets, kArrow, kColon };
  int line = 0;
  Layout layout = Layout::kSpaces;
  /// A table's empty cells are kept, except at the end.
  std::vector<Entry> entries;

  [[nodiscard]] bool is_tabular() const { return layout <= Layout::kTabs; }
  [[nodiscard]] std::size_t size() const { return entries.size(); }
  [[nodiscard]] const std::string& operator[](std::size_t column) const { return entries[column].text; }
  void drop_empty_cells();
};

/// The next line that has an entry. Below a table's header, `table` is its layout: then its separator comes first, and
/// brackets, arrows and colons are parts of names.
std::optional<Row> next_row(Lines& lines, Row::Layout table = Row::Layout::kSpaces);

std::optional<double> number_in(std::string_view word);
/// Judged by its characters alone, so that a decimal comma passes.
bool is_number(std::string_view word);

}  // namespace synth::graphs
