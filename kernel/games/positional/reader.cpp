#include "kernel/games/positional/reader.hpp"

#include <fmt/format.h>

#include <map>

#include "base/poll.hpp"
#include "kernel/games/slips/slips.hpp"

namespace synth {
namespace {

constexpr std::array<std::string_view, 17> kKeywords = {
    "#version",    "#positions", "#times",     "#blackturns", "#blackinitials",   "#whiteinitials",
    "#firstmoves", "#blackwins", "#whitewins", "#neighbours", "#startboarder",    "#endboarder",
    "#edges",      "#source",    "#target",    "#distances",  "#unreachablepairs"};

/// Keywords of other languages whose files also end in `.pg`.
constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kForeign = {
    {{"#boardsize", "BDDL, whose domain must be given before it"},
     {"#blackactions", "BDDL, whose problem must be given after it"},
     {"#blackgoal", "Q-sage's language of shapes"},
     {"#whitegoal", "Q-sage's language of shapes"}}};

std::string unknown_keyword(std::string_view word) {
  return "unknown keyword " + quote(word) + did_you_mean(word, {kKeywords.begin(), kKeywords.end()});
}

/// The keyword that these words spell, as "white wins:" spells #whitewins, or else nothing.
std::string keyword_spelled(std::string_view text) {
  std::string keyword = "#";
  for (const std::string_view word : split_words(text, "#:_-")) keyword += lower_case(word);
  return std::ranges::count(kKeywords, keyword) > 0 ? keyword : "";
}

class PositionalReader {
 public:
  PositionalReader(std::string_view text, const std::string& source) : lines_(text, source) {}

  PositionalRules read() {
    split_into_sections();
    require_sections();
    for_each_word("#positions", [&](std::string_view word) {
      require_name(word);
      if (rules_.cells.add(word) >= kMostCells) fail(fmt::format("past the limit of {} cells", kMostCells));
    });
    refuse_lists_in_comments();
    read_turns();
    read_stones();
    read_sets("#blackwins", Colour::kBlack);
    read_sets("#whitewins", Colour::kWhite);
    read_path();
    if (const auto cause = rules_.contradiction()) lines_.fail_at(0, *cause);
    return std::move(rules_);
  }

 private:
  struct Row {
    int line;
    std::string_view text;
  };
  using Words = std::vector<std::string_view>;

  [[noreturn]] void fail(std::string_view cause) const { lines_.fail_at(line_, cause); }
  [[nodiscard]] bool has(const std::string& keyword) const { return sections_.contains(keyword); }

  /// A # that stands alone starts a comment. Other languages' comments would be taken for names, so they are refused.
  [[nodiscard]] std::string_view without_comment(std::string_view line) const {
    if (line.find_first_of("#/;-") == std::string_view::npos) return line;
    for (bool first = true; const std::string_view word : split_words(line)) {
      if (word.find_first_not_of('#') == std::string_view::npos) return {line.begin(), word.begin()};
      const bool hashed =
          !std::exchange(first, false) && word[0] == '#' && std::isalpha(static_cast<unsigned char>(word[1])) != 0;
      if (hashed || word.starts_with("//") || word.starts_with("/*") || word == ";" || word == "--")
        lines_.fail(quote(word) +
                    " could be a name or start a comment: a comment starts with %, and a keyword starts its line");
    }
    return line;
  }

  [[noreturn]] void fail_as_heading(int line, const std::string& keyword) const {
    lines_.fail_at(
        line, fmt::format("this could be a comment or open a section: write {}, or start a comment with %", keyword));
  }

  /// As in "# whitewins a1 a2".
  void refuse_lists_in_comments() const {
    for (const auto& [line, text] : comments_) {
      const Words words = split_words(text, "#");
      const auto is_cell = [&](std::string_view word) { return rules_.cells.find(word).has_value(); };
      if (words.size() > 1 && !keyword_spelled(words[0]).empty() &&
          std::all_of(words.begin() + 1, words.end(), is_cell))
        fail_as_heading(line, keyword_spelled(words[0]));
    }
  }

  /// A name that is declared here would count as one cell or one turn, whatever it stands for.
  void require_name(std::string_view word) const {
    const auto holds = [&](std::string_view part) { return word.find(part) != std::string_view::npos; };
    const std::string lower = lower_case(word);
    if (holds("..") || holds("…") || holds("⋯") || word == "." || word == "-" || word == "–" || lower == "etc" ||
        lower == "etc.")
      fail(quote(word) + " is not a name, and names cannot be left out: list them all");
    if (lower.starts_with("black") || lower.starts_with("white") || lower == "firstmoves") {
      if (const std::string keyword = keyword_spelled(word); !keyword.empty())
        fail(fmt::format("{} is not a name: did you mean {}?", quote(word), keyword));
    }
  }

  /// An unknown keyword waits until the end, where a later one may have named another language.
  void split_into_sections() {
    std::vector<Row>* section = nullptr;
    std::optional<std::pair<int, std::string>> mistake;
    std::string current;
    // A comment such as "# whitewins" is harmless until names follow it, which would join the section above.
    std::optional<Row> heading;
    while (auto line = lines_.next()) {
      const std::string_view whole = line->substr(0, line->find('%'));
      line = without_comment(whole);
      if (line->size() < whole.size() && trimmed(*line).empty()) {
        comments_.push_back({lines_.number(), whole});
        if (const std::string keyword = keyword_spelled(whole); !keyword.empty() && keyword != current)
          heading = comments_.back();
      }
      const bool keyword_possible = section == nullptr || line->find('#') != std::string_view::npos;
      const Words words = keyword_possible ? split_words(*line) : Words();
      if (!words.empty() && words[0].starts_with('#')) {
        const std::string keyword = lower_case(words[0]);
        for (const auto& [foreign, language] : kForeign) {
          if (keyword == foreign)
            lines_.fail(fmt::format("{} marks a file in {}, not a positional game", foreign, language));
        }
        if (!mistake && std::ranges::count(kKeywords, keyword) == 0)
          mistake = {lines_.number(), unknown_keyword(keyword)};
        section = &sections_[current = keyword];
        heading.reset();
        line->remove_prefix(words[0].data() + words[0].size() - line->data());
      }
      if (heading && !trimmed(*line).empty()) fail_as_heading(heading->line, keyword_spelled(heading->text));
      if (section != nullptr) {
        section->push_back({lines_.number(), *line});
      } else if (!words.empty() && !mistake) {
        mistake = {lines_.number(), quote(words[0]) + " comes before any section, such as #positions"};
      }
    }
    if (mistake) lines_.fail_at(mistake->first, mistake->second);
  }

  void require_sections() const {
    for (const char* keyword : {"#positions", "#times", "#blackturns"}) {
      if (!has(keyword)) lines_.fail_at(0, fmt::format("the section {} is missing", keyword));
    }
    for (const auto& group :
         {std::array{"#neighbours", "#startboarder", "#endboarder"}, std::array{"#edges", "#source", "#target"}}) {
      const auto filled = std::ranges::find_if(group, [&](const char* keyword) { return has_words(keyword); });
      for (const char* keyword : group) {
        if (filled != group.end() && !has(keyword)) {
          lines_.fail_at(0, fmt::format("the section {} is missing, and {} needs it", keyword, *filled));
        }
      }
    }
    if (!has("#blackwins") && !has("#whitewins") && !has("#neighbours") && !has("#edges")) {
      lines_.fail_at(0, "the goal is missing: give #blackwins, #neighbours or #edges");
    }
  }

  [[nodiscard]] bool has_words(const std::string& keyword) const {
    return has(keyword) &&
           std::ranges::any_of(sections_.at(keyword), [](const Row& row) { return !split_words(row.text).empty(); });
  }

  template <class Visit>
  void for_each_row(const std::string& keyword, const Visit& visit) {
    for (const Row& row : sections_[keyword]) {
      poll();
      line_ = row.line;
      if (const Words words = split_words(row.text); !words.empty()) visit(words);
    }
  }
  template <class Visit>
  void for_each_word(const std::string& keyword, const Visit& visit) {
    for_each_row(keyword, [&](const Words& words) { std::ranges::for_each(words, visit); });
  }

  [[nodiscard]] Cell cell(std::string_view name) const {
    const auto number = rules_.cells.find(name);
    if (!number) fail(fmt::format("unknown cell {}: it is not in #positions", quote(name)));
    return *number;
  }
  std::vector<Cell> cells(const std::string& keyword) {
    std::vector<Cell> list;
    for_each_word(keyword, [&](std::string_view name) { list.push_back(cell(name)); });
    return list;
  }

  void read_turns() {
    Names times;
    for_each_word("#times", [&](std::string_view name) {
      require_name(name);
      if (times.find(name)) fail(fmt::format("the time {} is listed twice", quote(name)));
      times.add(name);
    });
    rules_.turns.assign(times.size(), Colour::kWhite);
    for_each_word("#blackturns", [&](std::string_view name) {
      const auto time = times.find(name);
      if (!time) fail(fmt::format("unknown time {}: it is not in #times", quote(name)));
      rules_.turns[*time] = Colour::kBlack;
    });
  }

  void read_stones() {
    rules_.initial[Colour::kBlack] = cells("#blackinitials");
    const Bits black = rules_.initial_stones(Colour::kBlack);
    for_each_word("#whiteinitials", [&](std::string_view name) {
      if (black.test(cell(name))) fail(fmt::format("both players own {}: it is also in #blackinitials", quote(name)));
      rules_.initial[Colour::kWhite].push_back(cell(name));
    });
    rules_.first_moves = cells("#firstmoves");
  }

  void read_sets(const std::string& keyword, Colour colour) {
    for_each_row(keyword, [&](const Words& words) {
      std::vector<Cell> set(words.size());
      std::ranges::transform(words, set.begin(), [&](std::string_view name) { return cell(name); });
      rules_.sets[colour].add(std::move(set));
    });
  }

  std::string_view terminal(const std::string& keyword) {
    std::string_view found;
    for_each_word(keyword, [&](std::string_view name) {
      if (!found.empty()) fail(keyword + " holds one name");
      if (rules_.cells.find(name)) fail(fmt::format("the terminal {} must not be in #positions", quote(name)));
      found = name;
    });
    return found;
  }

  void read_path() {
    PathGoal& path = rules_.path;
    path.start = cells("#startboarder");
    path.end = cells("#endboarder");
    for_each_row("#neighbours", [&](const Words& words) {
      for (const std::string_view name : words) {
        if (cell(name) != cell(words[0])) path.edges.emplace_back(std::minmax(cell(words[0]), cell(name)));
      }
    });
    const std::string_view source = terminal("#source");
    const std::string_view target = terminal("#target");
    if (!source.empty() && source == target) fail("#source and #target are the same");
    for_each_row("#edges", [&](Words ends) {
      if (ends.size() != 2) fail(fmt::format("an edge is two names, and this line has {}", ends.size()));
      const auto is_terminal = [&](std::string_view name) { return name == source || name == target; };
      if (is_terminal(ends[1])) std::swap(ends[0], ends[1]);
      if (is_terminal(ends[1])) {
        path.joined = path.joined || ends[0] != ends[1];
      } else if (is_terminal(ends[0])) {
        (ends[0] == source ? path.start : path.end).push_back(cell(ends[1]));
      } else {
        path.edges.emplace_back(std::minmax(cell(ends[0]), cell(ends[1])));
      }
    });
    std::ranges::sort(path.edges);
    path.edges.erase(std::unique(path.edges.begin(), path.edges.end()), path.edges.end());
  }

  Lines lines_;
  int line_ = 0;
  std::map<std::string, std::vector<Row>> sections_;
  /// The lines that start with a # that stands alone.
  std::vector<Row> comments_;
  PositionalRules rules_;
};

}  // namespace

PositionalRules parse_positional(std::string_view text, const std::string& source) {
  refuse_odd_line_ends(text, source);
  return PositionalReader(text, source).read();
}

}  // namespace synth
