#include "check/finite.hpp"

#include "base/budget.hpp"

namespace synth {

Validation play_out(const std::function<std::unique_ptr<Referee>()>& new_game, Player& player, Side side, int playouts,
                    std::uint64_t seed) {
  Validation validation;
  if (const auto referee = new_game(); !referee->winner() && referee->mover() == side) {
    validation.move = referee->spell(player.choose(*referee));
  }
  Random random(seed);
  for (; validation.playouts < playouts; ++validation.playouts) {
    const auto referee = new_game();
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
