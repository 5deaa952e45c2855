#include "check/playouts.hpp"

#include "base/budget.hpp"
#include "check/require.hpp"

namespace synth {

Validation play_out(const RefereedGame& game, Player& player, Side side, const CheckOptions& options) {
  Validation validation;
  if (const auto referee = game.referee(); !referee->winner() && referee->mover() == side) {
    validation.move = referee->spell(player.choose(*referee));
  }
  Random random(options.seed);
  for (const int playouts = options.playouts_at(game.steps_in_a_play()); validation.playouts < playouts;
       ++validation.playouts) {
    const auto referee = game.referee();
    player.restart();
    while (!referee->winner()) {
      poll();
      if (referee->mover() == side) {
        referee->play(player.choose(*referee));
        continue;
      }
      const Move move = referee->some_move(random, validation.playouts % 2 == 0);
      player.observe(*referee, move);
      referee->play(move);
    }
    require(referee->winner() == side, "the strategy lost a playout on the literal rules");
  }
  return validation;
}

}  // namespace synth
