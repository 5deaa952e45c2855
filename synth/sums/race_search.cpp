#include "synth/sums/race_search.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <exception>
#include <limits>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "base/hash.hpp"
#include "base/poll.hpp"
#include "base/stats.hpp"
#include "base/threads.hpp"
#include "kernel/sums/losses.hpp"
#include "synth/work_signs.hpp"

namespace synth::sums {
namespace {

Word hash_of_moves(const Standing& now) { return scramble(scramble(now.live[0]) + now.live[1]); }

/// What the threads have found out.
class RaceTable {
 public:
  /// Of some live moves: the mover loses with so many spare moves or fewer, and wins with so many or more.
  struct Known {
    std::int16_t loses_with = std::numeric_limits<std::int16_t>::min();
    std::int16_t wins_with = std::numeric_limits<std::int16_t>::max();
    std::int16_t reason = 0;
  };

  explicit RaceTable(bool is_shared) : is_shared_(is_shared) {}

  Known known(const Standing& now) {
    Shard& shard = shard_of(now);
    const auto lock = locked(shard.mutex);
    const int number = shard.sets.find(now.live);
    return number == PartIndex::kAbsent ? Known() : shard.known[number];
  }

  void note(const Standing& now, std::optional<int> reason) {
    Shard& shard = shard_of(now);
    const auto lock = locked(shard.mutex);
    const int number = shard.sets.add(now.live);
    shard.known.resize(shard.sets.size());
    Known& entry = shard.known[number];
    const auto spare = static_cast<std::int16_t>(now.spare);
    if (!reason) entry.loses_with = std::max(entry.loses_with, spare);
    if (reason && spare < entry.wins_with) entry = {entry.loses_with, spare, static_cast<std::int16_t>(*reason)};
  }

 private:
  static constexpr int kShards = 128;
  struct alignas(64) Shard {
    std::mutex mutex;
    PartIndex sets;
    std::vector<Known> known;
  };

  Shard& shard_of(const Standing& now) { return shards_[(2 * (hash_of_moves(now) % (kShards / 2))) + now.mover]; }
  [[nodiscard]] std::unique_lock<std::mutex> locked(std::mutex& mutex) const {
    return is_shared_ ? std::unique_lock(mutex) : std::unique_lock<std::mutex>();
  }

  bool is_shared_;
  std::vector<Shard> shards_ = std::vector<Shard>(kShards);
};

struct RaceIsDecided : std::exception {};

class RaceSearch {
 public:
  /// `signs` is null for a thread that is alone. Each lemma is added to the text.
  RaceSearch(const Race& race, RaceTable& table, WorkSigns* signs, const std::atomic<bool>& decided,
             std::string& lemmas)
      : race_(race), reserves_(race), table_(table), signs_(signs), decided_(decided), lemmas_(lemmas) {}

  std::optional<int> reason_to_win(const Standing& now) {
    if (reserves_.outlasts(now, now.mover)) return kByReserve;
    const RaceTable::Known before = table_.known(now);
    if (now.spare <= before.loses_with) return std::nullopt;
    // With more spare moves the same move wins, and the same reserve or lemma shows it.
    if (now.spare >= before.wins_with) return before.reason;
    const std::optional<int> reason = expand(now);
    table_.note(now, reason);
    return reason;
  }

 private:
  struct Child {
    int promise;
    int move;
    Word hash;
  };

  /// How many of these moves he can make, taking each time the first that is left.
  [[nodiscard]] int packed(int player, Word moves) const {
    int made = 0;
    for (; moves != 0; ++made) moves &= ~race_.spoilt(player, lowest(moves), player);
    return made;
  }

  /// A move is as good as the lead that it leaves: in the moves that each could make if left alone, and in those that
  /// the other cannot spoil. The count of live moves breaks ties.
  [[nodiscard]] Child child_of(const Standing& now, int move, Word hash) const {
    constexpr int kMoveWorth = 12;
    if (move == Race::kSpend) return {std::numeric_limits<int>::min() / 2, move, hash};
    const auto left = [&](int whose) { return now.live[whose] & ~race_.spoilt(now.mover, move, whose); };
    const auto worth = [&](int whose) {
      const Word safe = left(whose) & ~race_.spoilt_by_any(1 - whose, left(1 - whose), whose);
      return (kMoveWorth * (packed(whose, left(whose)) + packed(whose, safe))) + std::popcount(left(whose));
    };
    return {worth(now.mover) - worth(1 - now.mover), move, hash};
  }

  /// One of the best few that is seen to win with no search.
  std::optional<int> quick_win(const Standing& now, std::span<const Child> children) {
    constexpr std::size_t kBestFew = 12;
    for (const Child& child : children.first(std::min(kBestFew, children.size()))) {
      const Standing next = race_.after(now, child.move);
      if (reserves_.outlasts(next, now.mover) || next.spare <= table_.known(next).loses_with) return child.move;
    }
    return std::nullopt;
  }

  std::optional<int> expand(const Standing& now) {
    poll();
    if (decided_.load(std::memory_order_relaxed)) throw RaceIsDecided();
    ++stats().positions;
    std::vector<Child> children;
    children.reserve(std::popcount(now.live[now.mover]) + 1);
    const Word hash = hash_of_moves(now);
    race_.for_each_to_answer(now, [&](int move) { children.push_back(child_of(now, move, hash + move)); });
    std::ranges::sort(children, {}, [](const Child& child) { return std::pair(-child.promise, child.move); });
    if (const auto move = quick_win(now, children)) return *move + 1;
    std::array<int, Race::kSpend + 1> replies{};
    const auto is_winning = [&](const Child& child) {
      const std::optional<int> reply = reason_to_win(race_.after(now, child.move));
      replies[child.move] = reply.value_or(0);
      return !reply;
    };
    if (signs_ != nullptr) {
      if (const Child* child = signs_->first_success(children, is_winning)) return child->move + 1;
    } else if (const auto child = std::ranges::find_if(children, is_winning); child != children.end()) {
      return child->move + 1;
    }
    for (const Word moves : now.live) write_number(lemmas_, moves);
    write_number(lemmas_, now.mover);
    write_signed(lemmas_, now.spare);
    race_.for_each_to_answer(now, [&](int move) { write_number(lemmas_, replies[move]); });
    return std::nullopt;
  }

  const Race& race_;
  Reserves reserves_;
  RaceTable& table_;
  WorkSigns* signs_;
  const std::atomic<bool>& decided_;
  std::string& lemmas_;
};

}  // namespace

RaceResult search_race(const Race& race, int threads) {
  RaceTable table(threads > 1);
  WorkSigns signs;
  std::atomic<bool> decided = false;
  RaceResult result;
  std::vector<std::string> lemmas(threads);
  in_parallel(threads, [&](int thread) {
    try {
      RaceSearch search(race, table, threads > 1 ? &signs : nullptr, decided, lemmas[thread]);
      const std::optional<int> reason = search.reason_to_win(race.start());
      if (!decided.exchange(true)) result.reason = reason;
    } catch (const RaceIsDecided&) {
      return;
    } catch (...) {
      decided = true;
      throw;
    }
  });
  for (std::string& some : lemmas) result.lemmas += std::exchange(some, {});
  return result;
}

}  // namespace synth::sums
