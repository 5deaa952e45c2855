#include "kernel/sums/losses.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <utility>
#include <vector>

#include "base/poll.hpp"
#include "base/threads.hpp"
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

/// The mover loses where the other wins after each of his moves. A player never needs a spare move that is matched by
/// one of the other's, as the other would answer it with that. So a move and its reply are never both spare moves: a
/// lemma uses only those with fewer live moves, and all hold by induction.
Losses check_losses(const Race& race, TapeReader tape, int threads) {
  Losses losses;
  std::vector<std::pair<Standing, TapeReader>> lemmas;
  while (!tape.done()) {
    poll();
    const Standing now{{tape.word(), tape.word()}, tape.number(1), tape.signed_number()};
    for (const int player : {0, 1})
      require(std::cmp_less_equal(std::bit_width(now.live[player]), race.names(player).size()),
              "a lemma is about no set of moves");
    losses.add(now);
    lemmas.emplace_back(now, tape);
    race.for_each_to_answer(now, [&](int /*move*/) { tape.word(); });
  }
  std::atomic<std::size_t> next = 0;
  in_parallel(threads, [&](int /*thread*/) {
    Reserves reserves(race);
    for (std::size_t index = next++; index < lemmas.size(); index = next++) {
      poll();
      const Standing& now = lemmas[index].first;
      TapeReader reasons = lemmas[index].second;
      race.for_each_to_answer(now, [&](int move) {
        require_win(reserves, losses, race.after(now, move), reasons.number(Race::kSpend + 1));
      });
    }
  });
  return losses;
}

}  // namespace synth::sums
