#include "strategy/playouts.hpp"

#include "base/budget.hpp"
#include "base/stats.hpp"
#include "kernel/proofs/require.hpp"

namespace synth {

bool play_once(Referee& referee, Player& player, Side side, std::optional<int> most_moves, Random& random,
               bool greedy) {
  player.restart();
  for (int moves = 0; !referee.winner(); ++moves) {
    poll();
    if (moves == most_moves) return true;
    if (referee.mover() == side) {
      referee.play(player.choose(referee));
      continue;
    }
    const Move move = player.challenge(referee, random, greedy);
    if (move == kNoMove) return false;
    player.observe(referee, move);
    referee.play(move);
  }
  if (const auto fault = referee.fault()) throw Refusal("a playout met a fault: " + *fault);
  require(referee.winner() == side, "the strategy lost a playout on the literal rules");
  return true;
}

Validation play_out(const Game& game, Player& player, Side side, const CheckOptions& options) {
  const Stopwatch watch(stats().playing);
  Validation validation;
  if (const auto referee = make_referee(game); !referee->winner() && referee->mover() == side) {
    validation.move = referee->spell(player.choose(*referee));
  }
  constexpr int kLongEnough = 200;
  const auto most_moves = game.served_by_endless_play(side) ? std::optional(kLongEnough) : std::nullopt;
  Random random(options.seed);
  double steps = game.steps_in_a_play();
  for (int tried = 0; tried < options.playouts_at(steps); ++tried) {
    const auto referee = make_referee(game);
    if (play_once(*referee, player, side, most_moves, random, tried % 2 == 0)) ++validation.playouts;
    steps = std::max(steps, static_cast<double>(referee->effort()));
  }
  return validation;
}

}  // namespace synth
