#include "kernel/threats/replies.hpp"

#include <algorithm>
#include <atomic>
#include <iterator>
#include <mutex>
#include <utility>

#include "base/poll.hpp"
#include "base/threads.hpp"
#include "kernel/proofs/require.hpp"

namespace synth::threats {
namespace {

/// So many of the loser's positions make one batch. The certificate's format depends on it.
constexpr std::size_t kBatchSize = 256;

int batches_in(const std::vector<Position>& lost) {
  return static_cast<int>((lost.size() + kBatchSize - 1) / kBatchSize);
}

}  // namespace

/// Each round has fewer free cells than the last, so the rounds end.
int Replies::show_win(int winner, const Source& source, int threads) {
  int batches = 0;
  Positions lost;
  if (winner == 0) {
    Positions asked;
    add_if_unwon(board_.start(), asked);
    add_replies(batches++, asked, source, lost);
  } else if (!is_hopeless(board_.start())) {
    lost = {board_.standard(board_.start())};
  }
  while (!lost.empty()) {
    Positions& kept = lost_[std::popcount(lost[0].free())];
    kept = std::move(lost);
    lost = next_round(kept, batches, source, threads);
    batches += batches_in(kept);
  }
  return batches;
}

bool Replies::is_lost(const Position& now) const {
  return std::ranges::binary_search(lost_[std::popcount(now.free())], board_.standard(now)) || is_hopeless(now);
}

/// Where any move of the loser and the reply to it lead, in order and each once.
Replies::Positions Replies::next_round(const Positions& lost, int first_batch, const Source& source,
                                       int threads) const {
  const int batches = batches_in(lost);
  std::atomic<int> unclaimed = 0;
  std::mutex merging;
  Positions all;
  in_parallel(std::min(threads, batches), [&](int /*thread*/) {
    Positions found;
    for (int batch = unclaimed++; batch < batches; batch = unclaimed++) {
      poll();
      Positions asked;
      for (std::size_t at = batch * kBatchSize; at < std::min((batch + 1) * kBatchSize, lost.size()); ++at)
        add_losers_moves(lost[at], asked);
      add_replies(first_batch + batch, asked, source, found);
    }
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    const std::scoped_lock lock(merging);
    const Positions earlier = std::exchange(all, {});
    std::ranges::set_union(earlier, found, std::back_inserter(all));
  });
  return all;
}

void Replies::add_losers_moves(const Position& now, Positions& asked) const {
  require(now.free() != 0, "the board fills up, and that is no win");
  require(board_.winning_claims(now) == 0, "a reply lets the other complete a set");
  for_each_cell(board_.available(now.free()),
                [&](int cell) { add_if_unwon(now.after(board_.mover(now), cell), asked); });
}

/// Of a position in which the winner is to move.
void Replies::add_if_unwon(const Position& now, Positions& asked) const {
  if (now.free() == 0)
    return require(board_.game().holder == board_.mover(now), "the board fills up, and that is no win");
  if (board_.winning_claims(now) == 0) asked.push_back(now);
}

void Replies::add_replies(int batch, const Positions& asked, const Source& source, Positions& lost) const {
  const std::vector<int> cells = source(batch, asked);
  for (std::size_t i = 0; i < asked.size(); ++i) {
    require((board_.available(asked[i].free()) & only_cell(cells.at(i))) != 0, "a reply is no legal move");
    const Position next = asked[i].after(board_.mover(asked[i]), cells[i]);
    if (!is_hopeless(next)) lost.push_back(board_.standard(next));
  }
}

bool Replies::is_hopeless(const Position& now) const {
  return board_.is_hopeless(now, board_.threats(now, 1 - board_.mover(now)));
}

}  // namespace synth::threats
