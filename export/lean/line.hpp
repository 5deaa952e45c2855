// A line of play in which the winner follows a proof. It can be taken back, to walk the whole strategy.
#pragma once

#include "strategy/validation.hpp"

namespace synth {

class StrategyLine {
 public:
  /// The proof must outlive it.
  StrategyLine(const Game& game, const Proof& proof)
      : game_(at_bound(game, proof.bound)), player_(make_player(game, proof)), winner_(proof.winner) {}

  /// The position after `moves`.
  std::unique_ptr<Referee> replay() {
    auto referee = make_referee(*game_);
    player_->restart();
    for (const Move move : moves) {
      if (referee->mover() == winner_) {
        player_->choose(*referee);
      } else {
        player_->observe(*referee, move);
      }
      referee->play(move);
    }
    return referee;
  }

  /// Adds the winner's move to the line.
  Move add_winning_move() { return moves.emplace_back(player_->choose(*replay())); }

  std::vector<Move> moves;

 private:
  std::shared_ptr<const Game> game_;
  std::unique_ptr<Player> player_;
  Side winner_;
};

}  // namespace synth
