// A positional game whose only goal is Black's path, played in turn until the board is full. It needs no list of paths.
#pragma once

#include "kernel/games/positional/rules.hpp"

namespace synth {

struct PathGame {
  /// Nothing for any other game.
  static std::optional<PathGame> of(const Positional& game);

  /// The vertices are the cells, and then a player's two borders.
  int cells = 0;
  /// By vertex. White has a graph only on a Hex board, where her path between the other two sides bars all of Black's.
  Both<Colour, std::vector<std::vector<Cell>>> neighbours;
  Both<Colour, std::vector<Cell>> stones;
  Colour first = Colour::kBlack;

  [[nodiscard]] bool is_hex() const { return !neighbours[Colour::kWhite].empty(); }
};

}  // namespace synth
