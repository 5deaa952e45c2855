// Hex boards of any size.
#pragma once

#include "kernel/games/positional/rules.hpp"

namespace synth::test {

/// Empty, with Black to go first and from top to bottom. `order` gives the cells their numbers, row by row.
inline PositionalRules hex_board(int width, const std::vector<Cell>& order, Colour first = Colour::kBlack) {
  PositionalRules rules;
  const int cells = static_cast<int>(order.size());
  for (int at = 0; at < cells; ++at) {
    rules.cells.add("c" + std::to_string(at));
    rules.turns.push_back(at % 2 == 0 ? first : other(first));
    const bool last_row = at + width >= cells;
    if (at % width + 1 < width) rules.path.edges.emplace_back(std::minmax(order[at], order[at + 1]));
    if (!last_row) rules.path.edges.emplace_back(std::minmax(order[at], order[at + width]));
    if (!last_row && at % width > 0) rules.path.edges.emplace_back(std::minmax(order[at], order[at + width - 1]));
    if (at < width) rules.path.start.push_back(order[at]);
    if (last_row) rules.path.end.push_back(order[at]);
  }
  return rules;
}

inline Positional to_the_end(PositionalRules rules) {
  const Positional game(std::move(rules));
  return with_bound(game, game.last_bound());
}

}  // namespace synth::test
