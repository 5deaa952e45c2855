// Almost any line of words would pass as names. These are the signs that a line is something else.
#include <fmt/format.h>

#include <cmath>

#include "kernel/games/graphs/listing.hpp"

namespace synth::graphs {
namespace {

bool has_any(std::string_view text, std::string_view characters) {
  return text.find_first_of(characters) != std::string_view::npos;
}

/// Past ASCII, the dashes, arrows and other signs start with the byte 0xe2.
bool is_word_byte(unsigned char byte) { return byte >= 0x80 ? byte != 0xe2 : std::isalnum(byte) != 0 || byte == '_'; }

/// A word of prose, unlike `a` or `v12`.
bool is_wordy(std::string_view name) { return text_width(name) > 2 && !has_any(name, "0123456789"); }

bool is_punctuated(std::string_view name) {
  const auto count = [&](char c) { return std::ranges::count(name, c); };
  const bool balanced = count('(') == count(')') && count('[') == count(']') && count('{') == count('}');
  const bool numbering = name.ends_with('.') && is_number(name);
  return !balanced || numbering || name.ends_with(':') || has_any(name, "\"=\x1b") ||
         std::ranges::none_of(name, is_word_byte);
}

/// Without what one name's spellings differ in: full-width letters, letter case, a last point, and a whole number's
/// notation.
std::string spelling_of(std::string name) {
  for (std::size_t at = name.find('\xef'); at != std::string::npos; at = name.find('\xef', at + 1)) {
    if (at + 2 >= name.size() || (name[at + 1] != '\xbc' && name[at + 1] != '\xbd')) continue;
    const int ascii = ' ' + (name[at + 1] == '\xbd' ? 64 : 0) + (name[at + 2] & 63);
    if (ascii <= '~') name.replace(at, 3, 1, static_cast<char>(ascii));
  }
  if (const auto number = has_any(name, ".eE") ? number_in(name) : std::nullopt;
      number && *number == std::floor(*number))
    return fmt::format("{:.0f}", *number);
  if (name.ends_with('.')) name.pop_back();
  return is_wordy(name) ? lower_case(name) : name;
}

class Doubts {
 public:
  Doubts(const Listing& listing, const Lines& lines) : listing_(listing), names_(listing.names), lines_(lines) {}

  void raise() const {
    about_layouts();
    for (Cell vertex = 0; vertex < names_.size(); ++vertex) about_name(vertex);
    about_spellings();
    about_accents();
    about_missing_values();
    about_matrices();
    if (!listing_.weights.empty()) about_weights();
    if (listing_.edges.empty()) return;
    about_colons();
    about_count();
    about_first_and_last();
  }

 private:
  [[noreturn]] void doubt(int line, std::string_view readings, std::string_view remedy) const {
    lines_.fail_at(line, fmt::format("{}: {}, or give --graph-format {} to read it as it stands", readings, remedy,
                                     listing_.of_neighbours ? "adjacency" : "edges"));
  }

  /// The names of its vertices, without a weight.
  [[nodiscard]] std::vector<std::string> ends_of(const Row& row) const {
    std::vector<std::string> ends;
    for (const Entry& entry : row.entries) {
      if (listing_.mentions(entry.text) > 0 && (ends.size() < 2 || listing_.of_neighbours)) ends.push_back(entry.text);
    }
    return ends;
  }
  /// No other line names its vertices.
  [[nodiscard]] bool stands_apart(const Row& row) const {
    const std::vector<std::string> ends = ends_of(row);
    return std::ranges::all_of(
        ends, [&](const auto& end) { return listing_.mentions(end) <= std::ranges::count(ends, end); });
  }

  void about_layouts() const {
    const auto& layouts = listing_.layouts;
    const bool phrases =
        layouts.size() > 1 && std::ranges::any_of(names_.all(), [](const auto& name) { return has_any(name, " ,;"); });
    for (const auto& [layout, row] : layouts) {
      if (layouts.size() > 1 && (phrases || !row.is_tabular() || stands_apart(row)))
        doubt(row.line, "this line is laid out unlike others, so it could be an edge, one name or a title",
              "use one layout, quote a name, start a title with #");
      if (layout == Row::Layout::kArrow && !listing_.weights.empty())
        doubt(row.line, "the last number could be a weight or a neighbour", "give --graph-format adjacency");
    }
  }

  void about_name(Cell vertex) const {
    const std::string& name = names_[vertex];
    const Listing::Vertex& use = listing_.vertices[vertex];
    if (use.quoted || std::ranges::all_of(name, is_word_byte)) return;
    if (is_punctuated(name))
      doubt(use.line, quote(name) + " could be a name or the punctuation of another format", "put a name in quotes");
    const auto words = split_words(name, ",;");
    const auto is_vertex = [&](std::string_view word) { return listing_.mentions(word) > 0; };
    const bool spaced_numbers = !has_any(name, ",;") && std::ranges::all_of(words, is_number);
    const bool before_weight = words.size() == 2 && !use.ends_an_edge && !listing_.has_header &&
                               listing_.first.size() == 2 && is_number(listing_.first[1]);
    if (words.size() > 1 && (spaced_numbers || before_weight || std::ranges::all_of(words, is_vertex)))
      doubt(use.line, quote(name) + " could be one name or several", "use one separator, put a name in quotes");
    if (!use.has_an_edge && !is_number(name) && !listing_.of_neighbours)
      doubt(use.line, quote(name) + " could be a vertex with no edge, or an edge or a title",
            "put a name in quotes, part an edge's ends with a space, start a title with #");
  }

  void about_spellings() const {
    std::map<std::string, Cell> respelled;
    for (Cell vertex = 0; vertex < names_.size(); ++vertex) {
      const std::string spelling = spelling_of(names_[vertex]);
      if (spelling == names_[vertex]) continue;
      const Cell twin = names_.find(spelling).value_or(respelled.try_emplace(spelling, vertex).first->second);
      if (twin == vertex) continue;
      doubt(listing_.vertices[std::max(vertex, twin)].line,
            fmt::format("{} and {} could be one vertex or two", quote(names_[twin]), quote(names_[vertex])),
            "spell one vertex in one way");
    }
  }

  /// In UTF-8, 0xcc starts the accents that are characters of their own, and 0xc3 to 0xc5 the letters that have one.
  void about_accents() const {
    const auto& all = names_.all();
    const auto apart = std::ranges::find_if(all, [](const auto& name) { return has_any(name, "\xcc"); });
    if (apart == all.end() || std::ranges::none_of(all, [](const auto& name) { return has_any(name, "\xc3\xc4\xc5"); }))
      return;
    doubt(listing_.vertices[apart - all.begin()].line,
          quote(*apart) + " has its accent as a separate character and other names don't, so it could be one of them",
          "save the file in Unicode's form NFC");
  }

  void about_missing_values() const {
    for (const std::string_view gap : {"NaN", "nan", "NA", "N/A", "n/a", "null", "NULL", "None", "inf", "Infinity"}) {
      const auto vertex = names_.find(gap);
      if (vertex && std::ranges::count_if(names_.all(), is_number) == names_.size() - 1)
        doubt(listing_.vertices[*vertex].line, quote(gap) + " could be a vertex or a missing number",
              "remove such a gap");
    }
  }

  void about_matrices() const {
    const auto is_bits = [](std::string_view word) { return word.find_first_not_of("01") == std::string_view::npos; };
    const auto is_bit = [](std::string_view word) { return number_in(word) == 0 || number_in(word) == 1; };
    const auto& weights = listing_.weights;
    const auto is_bit_row = [&](const std::string& name) { return is_bits(name) && std::ssize(name) >= names_.size(); };
    if (listing_.edges.empty() && names_.size() > 1 && std::ranges::all_of(names_.all(), is_bit_row))
      doubt(listing_.first.line, "these could be vertices or the rows of a matrix", "put spaces between its entries");
    const bool bits = weights.size() >= 3 && std::ranges::all_of(names_.all(), is_bit);
    const bool zero_diagonal =
        weights.size() == 3 && number_in(names_[0]) == 0 && listing_.edges[1].second == 0 && number_in(weights[2]) == 0;
    if (bits || zero_diagonal)
      doubt(listing_.first.line, "this could be a matrix, or edges with weights", "give --graph-format matrix");
  }

  void about_weights() const {
    const auto& [edges, weights] = std::tie(listing_.edges, listing_.weights);
    std::size_t like_vertices = 0;
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const auto third = names_.find(weights[i]);
      if (third && third != edges[i].second) ++like_vertices;
    }
    const bool uniform = edges.size() > 1 && std::ranges::count(weights, weights[0]) == std::ssize(weights);
    if (listing_.starts_differ && !uniform && 2 * like_vertices > edges.size())
      doubt(listing_.first.line, "the third column could hold weights or vertices",
            "give --graph-format adjacency for lists of neighbours, name the columns source and target");
    // As in "edge 1 2" or "1 to 2".
    const auto is_text = [](const std::string& name) { return !is_number(name); };
    const auto word = std::ranges::find_if(names_.all(), is_text);
    if (std::ranges::count_if(names_.all(), is_text) == 1 && listing_.mentions(*word) == std::ssize(edges) &&
        like_vertices + (edges.size() == 1 ? 1 : 0) > 0)
      doubt(listing_.first.line, quote(*word) + " could be a vertex, or a word that marks an edge", "remove a mark");
  }

  void about_colons() const {
    const auto& edges = listing_.edges;
    const auto glued = [&](const Edge& edge) {
      return has_any(names_[edge.first], ":") && !listing_.vertices[edge.first].quoted &&
             !has_any(names_[edge.second], ":");
    };
    if (!listing_.has_header && listing_.starts_differ && std::ranges::all_of(edges, glued))
      doubt(listing_.first.line, "the colon could be in a name, or start a list of neighbours", "put a space after it");
    bool numbered_pairs = listing_.of_neighbours && edges.size() >= 4 && edges.size() % 2 == 0;
    const auto least = parse_integer(names_[0]);
    for (std::size_t i = 0; numbered_pairs && i < edges.size(); ++i)
      numbered_pairs =
          (least == 0 || least == 1) && parse_integer(names_[edges[i].first]) == *least + static_cast<Count>(i / 2);
    if (numbered_pairs && 2 * Graph(names_, edges).edges().size() != edges.size())
      doubt(listing_.first.line, "these could be lists of neighbours or numbered edges", "remove an edge's number");
  }

  void about_count() const {
    const Row& first = listing_.first;
    const auto count = parse_integer(first[0]);
    if (listing_.has_header || first.size() != 1 || first.layout == Row::Layout::kColon || !count) return;
    const bool apart = stands_apart(first);
    if (apart ? *count >= names_.size() - 1 || *count == std::ssize(listing_.edges) : *count > names_.size())
      doubt(first.line, "this number could be a count or a vertex", "remove a count");
  }

  void about_first_and_last() const {
    const Row& first = listing_.first;
    const std::vector<std::string> ends = ends_of(first);
    const auto is_text = [](const std::string& name) { return !is_number(name); };
    const auto texts = std::ranges::count_if(names_.all(), is_text);
    const bool more = names_.size() > std::ssize(ends);
    const bool above_numbers = texts > 0 && texts == std::ranges::count_if(ends, is_text);
    const bool others_meet =
        std::ranges::any_of(listing_.vertices, [](const Listing::Vertex& use) { return use.mentions > 1; });
    const bool prose = !listing_.has_header && others_meet && std::ranges::any_of(ends, is_wordy);
    // Such as u and v, node1 and node2 above names without digits, or equal counts that don't fit.
    const auto has_digit = [](const std::string& name) { return has_any(name, "0123456789"); };
    const bool own_digits = std::ranges::count_if(names_.all(), has_digit) == 2 && std::ranges::all_of(ends, has_digit);
    const bool titles = !listing_.has_header && ends.size() == 2 &&
                        ((ends[0] == "u" && ends[1] == "v") || ends[0] == ends[1] || own_digits);
    const bool labelled = listing_.of_neighbours && above_numbers && listing_.mentions(first[0]) == 1;
    if (more && (labelled || (stands_apart(first) && (above_numbers || prose || titles))))
      doubt(first.line, "this line could be a heading or a part of the graph", "start a heading with #");
    const std::string last = lower_case(listing_.last[0]);
    if ((last == "total" || last == "totals" || last == "sum") && listing_.mentions(listing_.last[0]) == 1)
      doubt(listing_.last.line, "this line could be a total or a part of the graph", "start a total with #");
  }

  const Listing& listing_;
  const Names& names_;
  const Lines& lines_;
};

}  // namespace

void refuse_doubts(const Listing& listing, const Lines& lines) { Doubts(listing, lines).raise(); }

}  // namespace synth::graphs
