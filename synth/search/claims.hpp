// Who is searching what. Threads tell each other in memory, and jobs by files in a folder that they share. A claim
// only changes the order of work, so one that is stale or wrong does no harm.
#pragma once

#include <atomic>
#include <map>

#include "base/files.hpp"
#include "synth/search/hasher.hpp"

namespace synth {

/// The move that is being tried in a position.
struct Lead {
  Hasher::Canonical position;
  Cell move = 0;

  [[nodiscard]] Word packed() const {
    return (Word{position.key} << 32) | (static_cast<Word>(position.symmetry) << kMoveBits) | static_cast<Word>(move);
  }
  static constexpr int kMoveBits = 22;
};

class Claims {
 public:
  /// From now on, a position whose search takes about so many others is claimed among the jobs too. Each job has one
  /// thread.
  void share_in(Path folder, double positions) {
    folder_ = std::move(folder);
    far_from_ = positions;
  }

  /// `size` is the positions that such a search has taken, or 0 where that is not known.
  [[nodiscard]] bool is_taken(std::uint32_t key, double size, bool by_threads) {
    return (by_threads && busy_slot(key).load(std::memory_order_relaxed) == key) ||
           (is_far(size) && by_another_job(key));
  }
  void take(std::uint32_t key) { busy_slot(key).store(key, std::memory_order_relaxed); }
  void release(std::uint32_t key) { busy_slot(key).store(0, std::memory_order_relaxed); }

  /// Searches that order moves differently would each prove a win of their own. So a newcomer follows the first, and
  /// one that has paused follows itself. This puts that move in front.
  void follow(Hasher::Canonical position, double size, std::vector<Cell>& moves);
  void lead(Word packed) { leads_[(packed >> 32) % leads_.size()].store(packed, std::memory_order_relaxed); }
  void lead(const Lead& step) { lead(step.packed()); }

 private:
  [[nodiscard]] bool is_far(double size) const { return !folder_.empty() && (size == 0 || size > far_from_); }
  std::atomic<std::uint32_t>& busy_slot(std::uint32_t key) { return busy_[key % busy_.size()]; }
  [[nodiscard]] Path file_of(std::uint32_t key) const;
  [[nodiscard]] bool by_another_job(std::uint32_t key) const;
  static bool put_in_front(Word lead, Hasher::Canonical position, std::vector<Cell>& moves);

  std::vector<std::atomic<std::uint32_t>> busy_ = std::vector<std::atomic<std::uint32_t>>(1 << 14);
  std::vector<std::atomic<Word>> leads_ = std::vector<std::atomic<Word>>(1 << 14);
  Path folder_;
  double far_from_ = 0;
  /// The positions that this job has entered, and whether it was the first.
  std::map<std::uint32_t, bool> entered_;
};

}  // namespace synth
