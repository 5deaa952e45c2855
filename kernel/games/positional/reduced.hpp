// What is left of a positional game for one bound: the free part of each set that can be finished
// in time, and only the cells that those sets use.
#pragma once

#include "kernel/games/positional/rules.hpp"

namespace synth {

struct ReducedGame {
  explicit ReducedGame(const Positional& game);

  [[nodiscard]] int cells() const { return static_cast<int>(file_cell.size()); }
  [[nodiscard]] int plies() const { return static_cast<int>(turns.size()); }

  /// Ends with the hero's last turn: what the foe does after that changes nothing.
  std::vector<Side> turns;
  Side winner_at_end = Side::kFoe;
  Both<Side, SetFamily> sets;
  /// The cells allowed for the first stone. Empty allows all.
  std::vector<Cell> opening;
  std::vector<Cell> file_cell;
  /// `kPass` for a cell of the file that is not in play.
  std::vector<Cell> arena_cell;

  /// By ply, up to and including `plies()`: a side's turns from there on,
  Both<Side, std::vector<int>> turns_left;
  /// how many turns running the mover has,
  std::vector<int> run;
  /// and whether the hero never moves twice running from there on.
  std::vector<std::uint8_t> hero_moves_singly;

 private:
  void keep_sets(const Positional& game, Side side);
  void renumber(int file_cells);
};

}  // namespace synth
