// Games on one line of cells, in which a move rewrites a few neighbours, in the same way wherever they lie. A wall is a
// value that no move accepts, and each move leaves a new one. So every play ends, and the rows between the walls play
// side by side.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "kernel/sums/cells.hpp"
#include "kernel/sums/parts.hpp"
#include "kernel/sums/tape.hpp"

namespace synth::sums {

/// The values of the cells are the letters from 'a' on, in ascending order.
struct RowRules {
  /// For each of some neighbouring cells: a bit for each letter that it may hold, and the letter that it gets, or 0.
  using Pattern = std::vector<std::pair<Word, char>>;

  /// The first player's, and the second's, in ascending order.
  std::array<std::vector<Pattern>, 2> patterns;
  /// By name, a move's pattern and its first cell.
  std::array<std::map<std::string, std::pair<Pattern, int>>, 2> moves;
  std::string start;
  int letters = 0;
  Word walls = 0;

  [[nodiscard]] bool is_wall(char letter) const { return (walls >> (letter - 'a') & 1) != 0; }
  /// Whether each player's patterns are the same when they are read backwards.
  [[nodiscard]] bool has_mirror() const;
  /// Whether that exchange of letters turns each player's patterns into the other's.
  [[nodiscard]] bool swaps_players(const std::string& images) const;
};

/// Throws `WrongForm` unless the game is of this form.
RowRules row_rules_of(const CellGame& game);

/// The numbers of some rows, in ascending order.
using RowSum = std::vector<Word>;

/// Numbers the rows as they are met. A row and its mirror image are one, and a row in which nobody can move is left
/// out.
class Rows {
 public:
  /// `swap` is an exchange of letters, or empty. Throws `Refusal` unless it swaps the players.
  Rows(RowRules rules, std::string swap);

  /// A row, and where its letters lie in a longer text: from `first` on, forwards or backwards.
  struct Piece {
    int row;
    int first;
    int direction;
  };
  struct Option {
    int pattern;
    int first;
    std::vector<Piece> pieces;
  };

  std::vector<Piece> pieces_of(const std::string& text);
  /// By their first cell, and then by their pattern. They stay where they are.
  const std::vector<Option>& options(int row, int player);
  /// Takes out each row that stands with its negative, as the second player can copy each move there, and then each
  /// row that is zero. Whoever wins the rest wins the whole, by answering a move in those where it was made.
  void reduce(RowSum& sum);
  /// The reduced sum that a move in one of its rows leaves.
  RowSum after(RowSum sum, int row, const Option& option);
  RowSum start();

  /// The row with the players' parts exchanged, or -1.
  int negative(int row);
  /// A row is zero where whoever moves first in it loses.
  void set_zero(int row) { entries_[row].is_zero = true; }
  [[nodiscard]] bool is_zero(int row) const { return entries_[row].is_zero; }
  [[nodiscard]] const std::string& text(int row) const { return entries_[row].text; }
  [[nodiscard]] int size() const { return static_cast<int>(entries_.size()); }
  [[nodiscard]] const RowRules& rules() const { return rules_; }

 private:
  struct Entry {
    std::string text;
    bool is_zero = false;
    std::optional<int> negative;
    std::array<std::optional<std::vector<Option>>, 2> options;
  };
  [[nodiscard]] bool has_move(const std::string& text) const;

  RowRules rules_;
  std::string swap_;
  bool has_mirror_;
  std::deque<Entry> entries_;
  std::unordered_map<std::string, int> numbers_;
};

/// By mover, the sums that he loses.
struct LostSums {
  std::array<PartIndex, 2> sums;

  [[nodiscard]] bool contains(const RowSum& sum, int mover) const {
    return sum.empty() || sums[mover].find(sum) != PartIndex::kAbsent;
  }
};

/// Reads a move, as a row's place in the sum and an option of it. Throws `Refusal` unless the mover wins by it.
void require_winning_move(Rows& rows, const LostSums& lost, const RowSum& sum, int mover, TapeReader& tape);

/// Checks each lemma, which says that a mover loses a sum, and that the rows which are set to zero are. Throws
/// `Refusal`.
LostSums check_lost_sums(Rows& rows, TapeReader lemmas);

}  // namespace synth::sums
