#include "kernel/games/graphs/rows.hpp"

#include <algorithm>
#include <charconv>

namespace synth::graphs {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::string_view kDigits = "0123456789";

/// A part of a line. `bare` is as long as `text`, and has letters in place of all that is in quotes.
struct Piece {
  std::string_view text;
  std::string_view bare;

  [[nodiscard]] Piece part(std::size_t from, std::size_t length = kNowhere) const {
    return {text.substr(from, length), bare.substr(from, length)};
  }
  [[nodiscard]] Piece at(std::string_view within_bare) const {
    return part(within_bare.data() - bare.data(), within_bare.size());
  }
  /// Without white space and separators at either end.
  [[nodiscard]] Piece stripped() const {
    const auto words = split_words(bare, ",;");
    return words.empty() ? part(0, 0) : at({words.front().begin(), words.back().end()});
  }
};

bool is_one_of(char c, std::string_view set) { return set.find(c) != kNowhere; }

/// A quote opens only at the start of a name, so that O'Hara is one. A quote inside quotes is doubled.
std::string with_quotes_hidden(std::string_view line) {
  std::string bare(line);
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (!is_one_of(line[i], "\"'") || (i > 0 && !is_one_of(line[i - 1], " \t,;:([{->"))) continue;
    std::size_t end = line.find(line[i], i + 1);
    while (end < line.size() - 1 && line[end + 1] == line[i]) end = line.find(line[i], end + 2);
    if (end == kNowhere || (end + 1 < line.size() && !is_one_of(line[end + 1], " \t,;:)]}-<"))) continue;
    bare.replace(i, end + 1 - i, end + 1 - i, 'q');
    i = end;
  }
  return bare;
}

Piece without_comment(Piece line) {
  for (const std::string_view word : split_words(line.bare)) {
    const Piece before = line.part(0, word.data() - line.bare.data());
    if (is_one_of(word[0], "#%") || word == "//" || (word.starts_with("//") && before.stripped().bare.empty()))
      return before;
  }
  return line;
}

/// networkx writes them in braces after the two ends, and DOT as `[name=value]`.
Piece without_attributes(Piece line) {
  if (line.bare.find_first_of("{=") == kNowhere) return line;
  const auto words = split_words(line.bare, ",;");
  for (std::size_t i = 2; i < words.size(); ++i) {
    if ((words[i][0] == '{' && line.bare.ends_with('}')) || (words[i][0] == '[' && is_one_of('=', words[i])))
      return line.part(0, words[i].data() - line.bare.data());
  }
  return line;
}

/// What is between one of these pairs of brackets, where it holds the whole piece.
std::optional<Piece> inside(Piece piece, std::string_view pairs) {
  for (std::size_t i = 0; i < pairs.size(); i += 2) {
    if (piece.bare.starts_with(pairs[i]) && piece.bare.find(pairs[i + 1]) == piece.bare.size() - 1)
      return piece.part(1, piece.bare.size() - 2);
  }
  return std::nullopt;
}

Entry entry_of(Piece piece) {
  const std::string_view text = piece.text;
  if (text.empty() || text.front() == piece.bare.front() || text.back() != text.front()) return {std::string(text)};
  const std::string mark(1, text.front());
  return {trimmed(replaced(std::string(text.substr(1, text.size() - 2)), mark + mark, mark)), true};
}

void add_words(Piece piece, Row& row) {
  for (const std::string_view word : split_words(piece.bare, ",;")) row.entries.push_back(entry_of(piece.at(word)));
}

/// A tab outranks a semicolon, and that a comma, so that a cell may hold the weaker ones.
void add_cells(Piece line, Row& row, Row::Layout table = Row::Layout::kSpaces) {
  using enum Row::Layout;
  const std::string_view content = line.stripped().bare;
  for (const Row::Layout layout : {table, kTabs, kSemicolons, kCommas}) {
    const char separator = std::string_view(" ,;\t")[static_cast<std::size_t>(layout)];
    if (layout == kSpaces || !is_one_of(separator, layout == table ? line.bare : content)) continue;
    row.layout = layout;
    for (std::size_t start = 0, end = 0; end != kNowhere; start = end + 1) {
      end = line.bare.find(separator, start);
      row.entries.push_back(entry_of(line.part(start, end - start).stripped()));
    }
    while (!row.entries.empty() && row.entries.back().text.empty()) row.entries.pop_back();
    return;
  }
  add_words(line, row);
}

/// The sign between the two ends of an edge. Names have dashes too, so one dash counts only as in `a - b` or `1-2`.
std::string_view arrow_in(std::string_view bare) {
  constexpr std::string_view kShaft = "<->=";
  for (std::size_t start = bare.find_first_of(kShaft); start != kNowhere;) {
    const std::string_view run = bare.substr(start, bare.find_first_not_of(kShaft, start) - start);
    if (run.size() > 1 && (is_one_of('-', run) || run.ends_with("=>"))) return run;
    start = bare.find_first_of(kShaft, start + run.size());
  }
  for (const std::string_view arrow : {"→", "↔"}) {
    if (const std::size_t at = bare.find(arrow); at != kNowhere) return bare.substr(at, arrow.size());
  }
  const auto words = split_words(bare);
  std::string_view middle = words.size() == 3 ? words[1] : "";
  if (const std::size_t start = bare.find_first_not_of(kDigits); words.size() == 1 && start > 0 && start != kNowhere)
    middle = bare.substr(start, bare.find_last_not_of(kDigits) + 1 - start);
  return middle == "-" || middle == "–" || middle == "—" ? middle : "";
}

/// The colon after the name that heads a list.
std::string_view colon_in(std::string_view bare) {
  const std::size_t at = bare.find(':');
  return at != kNowhere && (at + 1 == bare.size() || is_one_of(bare[at + 1], " \t[{")) ? bare.substr(at, 1) : "";
}

/// Where one name comes before the sign.
bool add_sides(Piece line, std::string_view sign, Row& row) {
  if (sign.empty()) return false;
  const std::size_t at = sign.data() - line.bare.data();
  if (split_words(line.bare.substr(0, at), ",;").size() != 1) return false;
  const Piece rest = line.part(at + sign.size()).stripped();
  if (rest.bare.empty() && sign != ":") return false;
  add_words(line.part(0, at), row);
  add_words(inside(rest, "[]{}").value_or(rest), row);
  return true;
}

void split(Piece line, Row::Layout table, Row& row) {
  if (table != Row::Layout::kSpaces) return add_cells(line, row, table);
  const Piece content = line.stripped();
  const Piece edge = without_attributes(content).stripped();
  const auto tuple = inside(content, "()[]{}");
  if (tuple && split_words(tuple->bare, ",;").size() > 1) {
    add_cells(without_attributes(*tuple), row);
    row.layout = Row::Layout::kBrackets;
  } else if (add_sides(content, colon_in(content.bare), row)) {
    row.layout = Row::Layout::kColon;
  } else if (add_sides(edge, arrow_in(edge.bare), row)) {
    row.layout = Row::Layout::kArrow;
  } else {
    add_cells(line.at({line.bare.begin(), edge.bare.end()}), row);
  }
}

}  // namespace

void Row::drop_empty_cells() {
  std::erase_if(entries, [](const Entry& entry) { return entry.text.empty(); });
}

std::optional<Row> next_row(Lines& lines, Row::Layout table) {
  while (const auto line = lines.next()) {
    const std::string bare = with_quotes_hidden(*line);
    Row row{lines.number()};
    split(without_comment({*line, bare}), table, row);
    if (!std::ranges::all_of(row.entries, &std::string::empty, &Entry::text)) return row;
  }
  return std::nullopt;
}

std::optional<double> number_in(std::string_view word) {
  double value = 0;
  const auto [end, code] = std::from_chars(word.begin(), word.end(), value);
  return code == std::errc() && end == word.end() && is_number(word) ? std::optional(value) : std::nullopt;
}

bool is_number(std::string_view word) {
  return word.find_first_of(kDigits) == word.find_first_not_of("+-.") && word.find_first_of(kDigits) != kNowhere &&
         word.find_first_not_of("0123456789+-.,/eE") == kNowhere;
}

}  // namespace synth::graphs
