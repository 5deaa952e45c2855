#include "synth/sums/race_search.hpp"

#include <algorithm>
#include <bit>

#include "base/poll.hpp"
#include "base/stats.hpp"

namespace synth::sums {

namespace {

constexpr int kHopeless = std::numeric_limits<int>::min();

// The promise of a position, in twelfths of a move.
constexpr int kLiveMoveWorth = 3;
constexpr int kSpareWorth = 18;

/// A player gets about one move from each guard and its ward, half of the singles, and a third of the shared moves.
int worth(const Reserve& reserve, int margin) {
  return (12 * std::popcount(reserve.safe | reserve.kinds[kGuard])) + (6 * std::popcount(reserve.kinds[kSingle])) +
         (4 * std::popcount(reserve.kinds[kShared])) + margin;
}

}  // namespace

RaceSearch::Known RaceSearch::known(const Standing& now) const {
  const int number = sets_[now.mover].find(now.live);
  return number == PartIndex::kAbsent ? Known() : known_[now.mover][number];
}

RaceSearch::Known& RaceSearch::entry(const Standing& now) {
  const int number = sets_[now.mover].add(now.live);
  known_[now.mover].resize(sets_[now.mover].size());
  return known_[now.mover][number];
}

std::optional<int> RaceSearch::reason_to_win(const Standing& now) {
  return reserves_.outlasts(now, now.mover) ? kByReserve : search(now);
}

std::optional<int> RaceSearch::search(const Standing& now) {
  const Known before = known(now);
  if (now.spare <= before.loses_with) return std::nullopt;
  // With more spare moves the same move wins, and the same reserve or lemma shows it.
  if (now.spare >= before.wins_with) return before.reason;
  const std::optional<int> reason = expand(now);
  Known& after = entry(now);
  (reason ? after.wins_with : after.loses_with) = static_cast<std::int16_t>(now.spare);
  if (reason) after.reason = static_cast<std::int16_t>(*reason);
  return reason;
}

/// Lists the moves that are worth a search, with their promise. Returns one that is already known to win, if any is.
std::optional<int> RaceSearch::list_children(const Standing& now, std::vector<Child>& children) {
  const int player = now.mover;
  const int rival = 1 - player;
  for (int move = 0; move <= Race::kSpend; ++move) {
    if (!race_.needs_answer(now, move)) continue;
    const Standing next = race_.after(now, move);
    const Reserve own = reserves_.choose(next, player);
    const int margin = reserves_.margin(next, player, own);
    if (margin > 0) return move;
    const int lead = std::popcount(next.live[player]) - std::popcount(next.live[rival]);
    children.push_back({worth(own, margin) + (kLiveMoveWorth * lead) - (kSpareWorth * next.spare), move, next});
  }
  for (Child& child : children) {
    const Reserve theirs = reserves_.choose(child.standing, rival);
    const int margin = reserves_.margin(child.standing, rival, theirs);
    if (margin > 0) {
      child.promise = kHopeless;
      continue;
    }
    if (child.standing.spare <= known(child.standing).loses_with) return child.move;
    child.promise -= worth(theirs, margin);
  }
  std::erase_if(children, [](const Child& child) { return child.promise == kHopeless; });
  std::ranges::sort(children, {}, [](const Child& child) { return std::pair(-child.promise, child.move); });
  return std::nullopt;
}

std::optional<int> RaceSearch::expand(const Standing& now) {
  poll();
  ++stats().positions;
  std::vector<Child> children;
  children.reserve(std::popcount(now.live[now.mover]) + 1);
  if (const auto move = list_children(now, children)) return *move + 1;
  std::array<int, Race::kSpend + 1> replies{};
  for (const Child& child : children) {
    const std::optional<int> reply = search(child.standing);
    if (!reply) return child.move + 1;
    replies[child.move] = *reply;
  }
  for (const Word moves : now.live) write_number(lemmas_, moves);
  write_number(lemmas_, now.mover);
  write_signed(lemmas_, now.spare);
  for (int move = 0; move <= Race::kSpend; ++move) {
    if (race_.needs_answer(now, move)) write_number(lemmas_, replies[move]);
  }
  return std::nullopt;
}

}  // namespace synth::sums
