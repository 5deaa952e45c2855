// The table of games. Each layer has overloads for each entry, and reaches them through `std::visit`.
#pragma once

#include <concepts>
#include <variant>

#include "games/angel/arena.hpp"
#include "games/positional/arena.hpp"
#include "games/positional/referee.hpp"
#include "games/stones/arena.hpp"
#include "games/triangle/triangle.hpp"

namespace synth {

using Question = std::variant<Stones, Angel, Positional, Triangle>;

/// A game of finitely many moves, whose question has a bound.
template <class Game>
concept FiniteGame = requires(const Game& game) {
  { *make_referee(game) } -> std::convertible_to<const Referee&>;
  { game.bound } -> std::convertible_to<std::optional<Count>>;
};

template <FiniteGame Game>
Game with_bound(Game game, Count bound) {
  game.bound = bound;
  return game;
}

}  // namespace synth
