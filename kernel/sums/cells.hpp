// Games whose moves can be listed once and for all: each tests some cells, one by one, and writes constants to some.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/bits.hpp"
#include "kernel/sums/alternation.hpp"

namespace synth::sums {

/// A cell is a variable of the rules. Its values are numbered, and it starts with value 0.
struct CellMove {
  std::string name;
  /// By cell, a bit for each value that the move accepts there.
  std::map<int, Word> tests;
  /// By cell, the value that the move leaves there.
  std::map<int, int> writes;
};

struct CellGame {
  /// The first player's, and the second's.
  std::array<std::vector<CellMove>, 2> moves;
  /// By cell: its value at the start, and all others that a move writes.
  std::vector<Values> values;
};

inline constexpr std::size_t kMostCellMoves = 10'000;

/// Throws `WrongForm` unless the game is of this form, has no fault, and ends only where the mover is stuck.
CellGame cell_game_of(Alternation& game);

}  // namespace synth::sums
