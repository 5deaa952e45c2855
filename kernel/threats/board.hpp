// The positions of a game of claims, as words with a bit for each cell, and the rules that decide one at a glance.
#pragma once

#include <array>
#include <bit>
#include <compare>
#include <utility>
#include <vector>

#include "kernel/threats/game.hpp"

namespace synth::threats {

/// For each player, his cells and the free ones. Nobody owns a set. A cell that is in neither word is taken, and helps
/// nobody.
struct Position {
  std::array<Word, 2> open{};

  [[nodiscard]] Word free() const { return open[0] & open[1]; }
  [[nodiscard]] Position after(int player, int cell) const {
    Position next = *this;
    next.open[1 - player] &= ~only_cell(cell);
    return next;
  }
  auto operator<=>(const Position&) const = default;
};

/// Links from cells to cells. All that are equally long are followed at once.
class Links {
 public:
  void add(int from, int to);
  [[nodiscard]] Word operator()(Word from) const {
    Word to = 0;
    for (const auto& [length, starts] : by_length_) to |= std::rotl(from & starts, length);
    return to;
  }

 private:
  std::vector<std::pair<int, Word>> by_length_;
};

/// One player's sets. All that are shifts of one shape, or of a part of it, are tested at once.
class Sets {
 public:
  explicit Sets(std::vector<Word> sets);

  /// Whether one lies within these cells, and all the cells of those that do.
  [[nodiscard]] bool any_within(Word cells) const;
  [[nodiscard]] Word covered_within(Word cells) const;
  /// Each free cell that is the only free one of a set within `open`.
  [[nodiscard]] Word lacking_one(Word open, Word free) const;

 private:
  /// Bit s stands for the set at the shift s. It has the cell s + offset for each point whose `shifts` have that bit.
  struct Point {
    int offset;
    Word shifts;
  };
  struct Shape {
    Word shifts = 0;
    std::vector<Point> points;

    bool try_to_add(Word set);
    [[nodiscard]] Word within(Word cells) const;
    [[nodiscard]] Word cells_of(Word some_shifts) const;
  };
  std::vector<Shape> shapes_;
};

/// By cell, its image.
using CellImages = std::vector<int>;
/// A cell, and one that can be claimed as soon as that is taken, and not before.
using CellPair = std::pair<int, int>;

class Board {
 public:
  /// Throws `Refusal` unless no two pairs share a cell, and each symmetry keeps the needs, the sets and the pairs.
  Board(ClaimGame game, const std::vector<CellPair>& pairs, const std::vector<CellImages>& symmetries);

  [[nodiscard]] const ClaimGame& game() const { return game_; }
  [[nodiscard]] Position start() const { return {{game_.cells, game_.cells}}; }
  [[nodiscard]] int mover(const Position& now) const { return std::popcount(game_.cells & ~now.free()) % 2; }
  /// Those of the free cells that can be claimed.
  [[nodiscard]] Word available(Word free) const { return free & ~needed_by_(free); }
  /// The free cells with which he would complete a set.
  [[nodiscard]] Word threats(const Position& now, int player) const {
    return sets_[player].lacking_one(now.open[player], now.free());
  }
  [[nodiscard]] Word winning_claims(const Position& now) const {
    return threats(now, mover(now)) & available(now.free());
  }

  /// A position that plays alike, and is the same for many others that do.
  [[nodiscard]] Position standard(const Position& now) const;
  /// Whether the mover is seen to lose with no search, given the other's threats.
  [[nodiscard]] bool is_hopeless(const Position& now, Word other_threats) const;

 private:
  void add_symmetry(const CellImages& images);

  ClaimGame game_;
  std::array<Sets, 2> sets_;
  Links needed_by_;
  Links above_;
  /// The lower cell of each pair, and from there to the upper.
  Word lowers_ = 0;
  Links partner_;
  std::vector<Links> symmetries_;
};

}  // namespace synth::threats
