// Placement games: a move that is spoilt stays spoilt, and each move spoils itself. So a position is the set of moves
// that are still live, a move takes away those that it conflicts with, and every play ends.
#pragma once

#include <vector>

#include "kernel/sums/cells.hpp"

namespace synth::sums {

struct Conflicts {
  /// Those that are legal at the start: the first player's, and then the second's.
  std::vector<CellMove> moves;
  int firsts = 0;
  /// By move, the moves that it spoils, which are also those that spoil it.
  std::vector<Bits> spoilt;

  [[nodiscard]] int size() const { return static_cast<int>(moves.size()); }
  /// Whether the second player's moves are copies of the first's, in their names and their conflicts.
  [[nodiscard]] bool impartial() const;
};

/// Throws `WrongForm` unless it is a placement game.
Conflicts conflicts_of(const CellGame& game);

}  // namespace synth::sums
