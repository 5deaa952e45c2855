// What a player knows of a monotone game beyond its arena: how the closed forms are played, and which move each cell
// is.
#pragma once

#include "kernel/games/arena.hpp"
#include "kernel/games/game.hpp"
#include "kernel/games/move.hpp"

namespace synth {

class Tactics {
 public:
  virtual ~Tactics() = default;
  virtual Arena& arena() = 0;

  /// Between a referee's moves and the cells. A move on no cell is a pass.
  [[nodiscard]] virtual Cell cell_of(Move move, Move anchor) const = 0;
  [[nodiscard]] virtual Move move_of(Cell cell, Move anchor) const = 0;

  /// The move of a checked template. `last` is the opponent's move just before, or `kPass`.
  virtual Cell template_move(const Position& position, const Template& strategy, Cell last) = 0;
  /// One of `among` that is at least as good for the mover as `move`, once the two swap roles.
  virtual std::optional<Cell> stand_in(const Position& /*position*/, Cell /*move*/, const Bits& /*among*/) {
    return std::nullopt;
  }
};

/// A bound must be set.
std::unique_ptr<Tactics> tactics_of(const ArenaGame& game);

}  // namespace synth
