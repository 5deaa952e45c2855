// Who wins on a game's literal rules, by trying every line of play.
#pragma once

#include <algorithm>

#include "base/linear.hpp"
#include "base/random.hpp"
#include "kernel/games/game.hpp"
#include "referees/positions.hpp"

namespace synth::test {

/// Every play must end.
inline bool literally_wins(const Game& game, const std::vector<std::string>& moves = {}) {
  const auto referee = replayed(game, moves);
  if (const auto winner = referee->winner()) return winner == Side::kHero;
  const bool heros_turn = referee->mover() == Side::kHero;
  // The Devil may have burned all that matters.
  Random random(0);
  const std::vector<Move> choices =
      referee->moves().empty() ? std::vector{referee->some_move(random, false)} : referee->moves();
  return heros_turn == std::ranges::any_of(choices, [&](Move move) {
           return literally_wins(game, joined(moves, {referee->spell(move)})) == heros_turn;
         });
}

}  // namespace synth::test
