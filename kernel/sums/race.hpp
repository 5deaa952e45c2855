// A placement game in which the players have different moves. It is a race: whoever can make more of them wins.
#pragma once

#include <array>
#include <bit>
#include <string>
#include <vector>

#include "kernel/games/cells.hpp"
#include "kernel/sums/conflicts.hpp"

namespace synth::sums {

constexpr Word only_move(int move) { return Word{1} << move; }
constexpr int lowest(Word moves) { return std::countr_zero(moves); }

/// The first player is 0, and the second is 1. Each numbers his own moves from 0.
struct Standing {
  std::array<Word, 2> live{};
  int mover = 0;
  /// The free moves that the mover has in hand, less those of the other. Nothing can spoil them, and they spoil
  /// nothing.
  int spare = 0;
};

/// A word for each move. It gives the union of those of any moves, a byte of moves at a time.
class Unions {
 public:
  void add(int move, Word word);
  [[nodiscard]] Word operator()(Word moves) const {
    Word all = 0;
    for (const auto& by_byte : unions_) {
      all |= by_byte[moves & 0xff];
      moves >>= 8;
    }
    return all;
  }

 private:
  std::vector<std::array<Word, 256>> unions_;
};

class Race {
 public:
  /// In place of a move's number: the mover uses up a spare move.
  static constexpr int kSpend = kWordBits;

  /// Each symmetry permutes the moves of the graph. Throws `WrongForm` where a player has over 64 moves, and `Refusal`
  /// where a symmetry is none.
  Race(const Conflicts& graph, const std::vector<Symmetry>& symmetries);

  /// What a player needs to know to follow a step.
  struct Trace {
    /// The moves that were set aside as spare, before the symmetry.
    std::array<Word, 2> set_aside{};
    /// From 1 on. 0 is the identity.
    int symmetry = 0;
  };
  /// These give a standing in its standard form.
  [[nodiscard]] Standing start(Trace* trace = nullptr) const;
  [[nodiscard]] Standing after(Standing now, int move, Trace* trace = nullptr) const;
  [[nodiscard]] static bool can_make(const Standing& now, int move) {
    return move == kSpend ? now.spare > 0 : (now.live[now.mover] >> move & 1) != 0;
  }
  /// A move that spoils this one, and leaves the mover all that this one leaves him, and the other no more. It is at
  /// least as good, so only moves that are their own best need an answer. Of equal moves, the first is the better.
  [[nodiscard]] int best_like(const Standing& now, int move) const;
  template <class Visit>
  void for_each_to_answer(const Standing& now, const Visit& visit) const {
    for (Word rest = now.live[now.mover]; rest != 0; rest &= rest - 1) {
      if (best_like(now, lowest(rest)) == lowest(rest)) visit(lowest(rest));
    }
    if (can_make(now, kSpend)) visit(kSpend);
  }

  /// The moves of `whose` that this move spoils.
  [[nodiscard]] Word spoilt(int player, int move, int whose) const { return moves_[player][move].spoilt[whose]; }
  [[nodiscard]] Word spoilt_by_any(int player, Word moves, int whose) const { return spoilt_[player][whose](moves); }
  /// A cell stands for some moves that all conflict, so that at most one move ever uses it.
  [[nodiscard]] Word cells_used(int player, int move) const { return moves_[player][move].cells; }
  [[nodiscard]] Word cells_of(int player, Word moves) const { return cells_[player](moves); }
  [[nodiscard]] const std::vector<std::string>& names(int player) const { return names_[player]; }
  [[nodiscard]] int symmetries() const { return static_cast<int>(symmetries_.size()); }
  [[nodiscard]] Word image(int symmetry, int player, Word moves) const;

 private:
  struct Entry {
    std::array<Word, 2> spoilt{};
    Word cells = 0;
  };

  void find_cells(const Conflicts& graph);
  void add_symmetry(const Conflicts& graph, const Symmetry& symmetry);
  [[nodiscard]] bool all_conflict(int player, Word moves) const;
  Word set_aside(Standing& now, int player) const;
  [[nodiscard]] Standing standard(Standing now, Trace* trace) const;

  std::array<std::array<Entry, kWordBits>, 2> moves_{};
  std::array<std::vector<std::string>, 2> names_;
  std::array<std::array<Unions, 2>, 2> spoilt_;
  std::array<Unions, 2> cells_;
  std::vector<std::array<Unions, 2>> symmetries_;
};

}  // namespace synth::sums
