// What the threads of a search tell each other about who is searching what. A claim only changes the order of work, so
// one that is stale or wrong does no harm.
#pragma once

#include <atomic>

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

/// Does nothing unless the packed lead is one of these moves in this position.
inline void put_in_front(Word lead, Hasher::Canonical position, std::vector<Cell>& moves) {
  const auto found = std::ranges::find(moves, lead, [&](Cell move) { return Lead{position, move}.packed(); });
  if (found != moves.end()) std::rotate(moves.begin(), found, found + 1);
}

class Claims {
 public:
  [[nodiscard]] bool is_taken(std::uint32_t key) { return busy_slot(key).load(std::memory_order_relaxed) == key; }
  void take(std::uint32_t key) { busy_slot(key).store(key, std::memory_order_relaxed); }
  void release(std::uint32_t key) { busy_slot(key).store(0, std::memory_order_relaxed); }

  /// Searches that order moves differently would each prove a win of their own. So a newcomer follows the first, and
  /// one that has paused follows itself. This puts that move in front.
  void follow(Hasher::Canonical position, std::vector<Cell>& moves) {
    if (moves.empty()) return;
    put_in_front(leads_[position.key % leads_.size()].load(std::memory_order_relaxed), position, moves);
    lead(Lead{position, moves[0]}.packed());
  }
  void lead(Word packed) { leads_[(packed >> 32) % leads_.size()].store(packed, std::memory_order_relaxed); }
  void forget_leads() {
    for (std::atomic<Word>& lead : leads_) lead.store(0, std::memory_order_relaxed);
  }

 private:
  std::atomic<std::uint32_t>& busy_slot(std::uint32_t key) { return busy_[key % busy_.size()]; }

  std::vector<std::atomic<std::uint32_t>> busy_ = std::vector<std::atomic<std::uint32_t>>(1 << 14);
  std::vector<std::atomic<Word>> leads_ = std::vector<std::atomic<Word>>(1 << 14);
};

}  // namespace synth
