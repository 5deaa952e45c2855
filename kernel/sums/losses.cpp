#include "kernel/sums/losses.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/poll.hpp"
#include "kernel/proofs/require.hpp"

namespace synth::sums {

void Losses::add(const Standing& now) {
  const int number = sets_[now.mover].add(now.live);
  std::vector<int>& spare = spare_[now.mover];
  spare.resize(sets_[now.mover].size(), kNever);
  spare[number] = std::max(spare[number], now.spare);
}

void require_win(Reserves& reserves, const Losses& losses, const Standing& now, int reason) {
  if (reason == kByReserve)
    return require(reserves.outlasts(now, now.mover), "a reserve does not outlast the other's moves");
  require(Race::can_make(now, reason - 1), "a reply is not a live move");
  const Standing next = reserves.race().after(now, reason - 1);
  require(reserves.outlasts(next, now.mover) || losses.contains(next), "a reply leads to no position that is lost");
}

/// The mover loses where the other wins after each of his moves. Each lemma uses only earlier ones. A player never
/// needs a spare move that is matched by one of the other's, as the other would answer it with that.
Losses check_losses(Reserves& reserves, TapeReader lemmas) {
  const Race& race = reserves.race();
  Losses losses;
  while (!lemmas.done()) {
    poll();
    const Standing now{{lemmas.word(), lemmas.word()}, lemmas.number(1), lemmas.signed_number()};
    for (const int player : {0, 1})
      require(std::cmp_less_equal(std::bit_width(now.live[player]), race.names(player).size()),
              "a lemma is about no set of moves");
    for (int move = 0; move <= Race::kSpend; ++move) {
      if (race.needs_answer(now, move))
        require_win(reserves, losses, race.after(now, move), lemmas.number(Race::kSpend + 1));
    }
    losses.add(now);
  }
  return losses;
}

}  // namespace synth::sums
