// The loser's best defence against a strategy: the moves that keep its proof going longest.
#pragma once

#include "strategy/player.hpp"

namespace synth {

class Defence {
 public:
  /// Without a proof, it is only greedy.
  explicit Defence(const Proof* proof);

  /// `kNoMove` where the choices are too many to find one.
  Move best(const Referee& referee, Player& player) const;

 private:
  /// By lemma: the longest chain of links from it.
  std::vector<int> heights_;
};

/// The moves that are worth trying one by one. None where they are too many.
std::vector<Move> listed_moves(const Referee& referee);

}  // namespace synth
