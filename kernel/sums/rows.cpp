#include "kernel/sums/rows.hpp"

#include <algorithm>
#include <utility>

#include "base/poll.hpp"
#include "kernel/proofs/require.hpp"

namespace synth::sums {
namespace {

using Pattern = RowRules::Pattern;

constexpr std::size_t kMostLetters = 26;

/// The cells that the moves use, as one line with one alphabet.
class Line {
 public:
  explicit Line(const CellGame& game) : game_(game) {
    for (const std::vector<CellMove>& moves : game.moves) {
      for (const CellMove& move : moves) {
        for (const auto& [cell, accepted] : move.tests) places_[cell] = 0;
      }
    }
    require_form(!places_.empty(), "no move tests a cell");
    const Values& first = game.values[places_.begin()->first];
    alphabet_ = {first.begin(), first.end()};
    require_form(alphabet_.size() <= kMostLetters, "a cell has too many values");
    for (auto& [cell, place] : places_) {
      require_form(std::set(game.values[cell].begin(), game.values[cell].end()) == alphabet_,
                   "the cells are not alike");
      place = static_cast<int>(start_.size());
      start_ += letter(cell, 0);
    }
  }

  [[nodiscard]] const std::string& start() const { return start_; }
  [[nodiscard]] int letters() const { return static_cast<int>(alphabet_.size()); }

  /// With its first cell.
  [[nodiscard]] std::pair<Pattern, int> pattern_of(const CellMove& move) const {
    const auto is_tested = [&](const auto& write) { return move.tests.contains(write.first); };
    require_form(!move.tests.empty() && std::ranges::all_of(move.writes, is_tested), "a move writes a cell untested");
    const int first = places_.at(move.tests.begin()->first);
    Pattern pattern;
    for (const auto& [cell, accepted] : move.tests) {
      require_form(places_.at(cell) == first + std::ssize(pattern), "a move tests cells that are not neighbours");
      Word letters = 0;
      for (int value = 0; value < std::ssize(alphabet_); ++value)
        letters |= (accepted >> value & 1) << (letter(cell, value) - 'a');
      pattern.emplace_back(letters, move.writes.contains(cell) ? letter(cell, move.writes.at(cell)) : 0);
    }
    return {pattern, first};
  }

 private:
  [[nodiscard]] char letter(int cell, int value) const {
    return static_cast<char>('a' + std::distance(alphabet_.begin(), alphabet_.find(game_.values[cell][value])));
  }

  const CellGame& game_;
  std::map<int, int> places_;
  std::set<Rational> alphabet_;
  std::string start_;
};

bool fits(const Pattern& pattern, const std::string& text, std::size_t first) {
  if (first + pattern.size() > text.size()) return false;
  for (const auto& [accepted, written] : pattern) {
    if ((accepted >> (text[first++] - 'a') & 1) == 0) return false;
  }
  return true;
}

}  // namespace

RowRules row_rules_of(const CellGame& game) {
  const Line line(game);
  RowRules rules{.start = line.start(), .letters = line.letters(), .walls = ~Word{0}};
  for (const int player : {0, 1}) {
    std::map<Pattern, std::set<int>> firsts;
    for (const CellMove& move : game.moves[player]) {
      const auto& [pattern, first] = rules.moves[player][move.name] = line.pattern_of(move);
      firsts[pattern].insert(first);
    }
    for (const auto& [pattern, places] : firsts) {
      require_form(places.size() + pattern.size() == rules.start.size() + 1,
                   "a move cannot be made all along the line");
      for (const auto& [accepted, written] : pattern) rules.walls &= ~accepted;
      rules.patterns[player].push_back(pattern);
    }
  }
  const auto gets_wall = [&](const auto& cell) { return cell.second != 0 && rules.is_wall(cell.second); };
  for (const std::vector<Pattern>& patterns : rules.patterns) {
    for (const Pattern& pattern : patterns)
      require_form(std::ranges::any_of(pattern, gets_wall), "a move leaves no wall");
  }
  return rules;
}

bool RowRules::has_mirror() const {
  return std::ranges::all_of(patterns, [](const std::vector<Pattern>& own) {
    return std::ranges::all_of(
        own, [&](const Pattern& one) { return std::ranges::binary_search(own, Pattern(one.rbegin(), one.rend())); });
  });
}

bool RowRules::swaps_players(const std::string& images) const {
  if (std::ssize(images) != letters) return false;
  for (int letter = 0; letter < letters; ++letter) {
    const int image = images[letter] - 'a';
    if (image < 0 || image >= letters || images[image] - 'a' != letter) return false;
  }
  std::vector<Pattern> swapped = patterns[0];
  for (Pattern& pattern : swapped) {
    for (auto& [accepted, written] : pattern) {
      const Word before = std::exchange(accepted, 0);
      for (int letter = 0; letter < letters; ++letter) accepted |= (before >> letter & 1) << (images[letter] - 'a');
      if (written != 0) written = images[written - 'a'];
    }
  }
  std::ranges::sort(swapped);
  return swapped == patterns[1];
}

Rows::Rows(RowRules rules, std::string swap)
    : rules_(std::move(rules)), swap_(std::move(swap)), has_mirror_(rules_.has_mirror()) {
  require(swap_.empty() || rules_.swaps_players(swap_), "the exchange of letters does not swap the players");
}

bool Rows::has_move(const std::string& text) const {
  for (std::size_t first = 0; first < text.size(); ++first) {
    for (const std::vector<Pattern>& patterns : rules_.patterns) {
      if (std::ranges::any_of(patterns, [&](const Pattern& pattern) { return fits(pattern, text, first); }))
        return true;
    }
  }
  return false;
}

std::vector<Rows::Piece> Rows::pieces_of(const std::string& text) {
  std::vector<Piece> pieces;
  for (int first = 0, end = 0; first < std::ssize(text); first = ++end) {
    while (end < std::ssize(text) && !rules_.is_wall(text[end])) ++end;
    std::string row = text.substr(first, end - first);
    if (!has_move(row)) continue;
    const bool backwards =
        has_mirror_ && std::ranges::lexicographical_compare(row.rbegin(), row.rend(), row.begin(), row.end());
    if (backwards) std::ranges::reverse(row);
    const auto [entry, fresh] = numbers_.try_emplace(row, size());
    if (fresh) entries_.push_back({row});
    pieces.push_back({entry->second, backwards ? end - 1 : first, backwards ? -1 : 1});
  }
  return pieces;
}

const std::vector<Rows::Option>& Rows::options(int row, int player) {
  std::optional<std::vector<Option>>& known = entries_[row].options[player];
  if (known) return *known;
  std::vector<Option> all;
  for (int first = 0; first < std::ssize(text(row)); ++first) {
    for (int number = 0; number < std::ssize(rules_.patterns[player]); ++number) {
      const Pattern& pattern = rules_.patterns[player][number];
      if (!fits(pattern, text(row), first)) continue;
      std::string rewritten = text(row);
      for (std::size_t i = 0; i < pattern.size(); ++i) {
        if (pattern[i].second != 0) rewritten[first + i] = pattern[i].second;
      }
      all.push_back({number, first, pieces_of(rewritten)});
    }
  }
  return known.emplace(std::move(all));
}

int Rows::negative(int row) {
  if (swap_.empty()) return -1;
  std::optional<int>& known = entries_[row].negative;
  if (known) return *known;
  std::string swapped = text(row);
  for (char& letter : swapped) letter = swap_[letter - 'a'];
  return known.emplace(pieces_of(swapped).at(0).row);
}

void Rows::reduce(RowSum& sum) {
  std::sort(sum.begin(), sum.end());
  for (std::size_t i = 0; i + 1 < sum.size();) {
    const auto one = sum.begin() + static_cast<std::ptrdiff_t>(i);
    const auto twin = std::find(one + 1, sum.end(), static_cast<Word>(negative(static_cast<int>(*one))));
    if (twin == sum.end()) {
      ++i;
    } else {
      sum.erase(twin);
      sum.erase(one);
    }
  }
  std::erase_if(sum, [&](Word row) { return entries_[row].is_zero; });
}

RowSum Rows::after(RowSum sum, int row, const Option& option) {
  sum.erase(std::ranges::find(sum, static_cast<Word>(row)));
  for (const Piece& piece : option.pieces) sum.push_back(piece.row);
  reduce(sum);
  return sum;
}

RowSum Rows::start() {
  RowSum sum;
  for (const Piece& piece : pieces_of(rules_.start)) sum.push_back(piece.row);
  reduce(sum);
  return sum;
}

void require_winning_move(Rows& rows, const LostSums& lost, const RowSum& sum, int mover, TapeReader& tape) {
  const auto row = static_cast<int>(sum[tape.number(static_cast<int>(sum.size()) - 1)]);
  const std::vector<Rows::Option>& options = rows.options(row, mover);
  const Rows::Option& option = options[tape.number(static_cast<int>(options.size()) - 1)];
  require(lost.contains(rows.after(sum, row, option), 1 - mover), "a reply leads to no position that is lost");
}

/// A lemma relies on other lemmas, and on rows that are zero, only where those have fewer cells than its own sum. So
/// all hold, by induction on the cells.
LostSums check_lost_sums(Rows& rows, TapeReader lemmas) {
  LostSums lost;
  const int listed = rows.size();
  while (!lemmas.done()) {
    poll();
    const RowSum sum = lemmas.words(static_cast<int>(rows.rules().start.size()));
    const int mover = lemmas.number(1);
    require(std::ranges::all_of(sum, [&](Word row) { return std::cmp_less(row, listed); }), "a lemma names no row");
    for (std::size_t i = 0; i < sum.size(); ++i) {
      if (i > 0 && sum[i] == sum[i - 1]) continue;
      const auto row = static_cast<int>(sum[i]);
      for (const Rows::Option& option : rows.options(row, mover))
        require_winning_move(rows, lost, rows.after(sum, row, option), 1 - mover, lemmas);
    }
    lost.sums[mover].add(sum);
  }
  for (int row = 0; row < listed; ++row) {
    const RowSum alone = {static_cast<Word>(row)};
    require(!rows.is_zero(row) || (lost.contains(alone, 0) && lost.contains(alone, 1)),
            "a row is not shown to be zero");
  }
  return lost;
}

}  // namespace synth::sums
