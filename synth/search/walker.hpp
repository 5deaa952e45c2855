// One thread of the search. All threads walk the same tree from its root and share what they prove;
// each puts off a move that another is busy with (ABDADA). To pause, they all go back to the root.
#pragma once

#include "base/budget.hpp"
#include "base/stats.hpp"
#include "synth/search/hasher.hpp"
#include "synth/search/store.hpp"

namespace synth {

struct SharedSearch {
  SharedSearch(SymmetryGroup symmetries, Hasher hashes, int fact_words, int thread_count, double bytes)
      : group(std::move(symmetries)), hasher(std::move(hashes)), store(fact_words, bytes), threads(thread_count) {}

  SymmetryGroup group;
  Hasher hasher;
  LemmaStore store;
  int threads;
  double pause_after = 0;
  /// The keys of positions that a thread is searching.
  std::vector<std::atomic<std::uint32_t>> busy = std::vector<std::atomic<std::uint32_t>>(1 << 14);
  /// For positions whose search has begun: the key and its symmetry, and the move that is being tried.
  std::vector<std::atomic<Word>> leads = std::vector<std::atomic<Word>>(1 << 14);
  std::atomic<Count> positions = 0;
  std::atomic<bool> pausing = false;
};

struct Outcome {
  /// Nothing where the search of the position was put off or broken off.
  std::optional<Side> winner;
  /// None for a settled position.
  Ref lemma = kNoRef;
  int symmetry = 0;
  /// The lemma's facts under that symmetry, where the winner generalises.
  Bits facts;
};

class Walker {
 public:
  explicit Walker(SharedSearch& shared) : shared_(shared) {}
  virtual ~Walker() = default;
  Walker(const Walker&) = delete;
  Walker& operator=(const Walker&) = delete;

  /// From the root, until it is decided or the search pauses.
  Outcome run() {
    break_from_ = kNoBreak;
    paused_.clear();
    const Count before = positions_;
    try {
      Outcome outcome = from_root();
      stats().positions += positions_ - before;
      shared_.pausing = true;
      return outcome;
    } catch (...) {
      stats().positions += positions_ - before;
      shared_.pausing = true;
      throw;
    }
  }

  /// Before the store forgets: the lemmas that the paused path has proved.
  [[nodiscard]] const std::vector<Ref>& paused() const { return paused_; }
  /// After it has.
  void let_go() {
    paused_.clear();
    cursor_ = {};
    drop_refs();
  }

 protected:
  static constexpr int kNoBreak = std::numeric_limits<int>::max();

  /// Counts a position. Now and then, sees whether to pause, or whether another thread has finished one above.
  void tick(int depth) {
    constexpr Count kPositionsInTick = 64;
    poll();
    if (shared_.store.crowded()) break_from_ = -1;
    if (++positions_ % kPositionsInTick != 0) return;
    const Count all_positions = shared_.positions += kPositionsInTick;
    if (static_cast<double>(all_positions) >= shared_.pause_after || shared_.pausing) break_from_ = -1;
    if (shared_.threads == 1 || positions_ % (4 * kPositionsInTick) != 0) return;
    for (int above = 0; above < std::min(depth, break_from_); ++above) {
      if (is_known(above)) break_from_ = above;
    }
  }
  std::atomic<std::uint32_t>& busy_slot(std::uint32_t key) { return shared_.busy[key % shared_.busy.size()]; }

  /// Threads that order moves differently would each prove a win of their own. So a newcomer follows the first.
  void lead_with(Hasher::Canonical position, Cell move) {
    lead_slot(position).store(lead_tag(position) | static_cast<Word>(move), std::memory_order_relaxed);
  }
  void follow_lead(Hasher::Canonical position, std::vector<Cell>& moves) {
    const Word lead = lead_slot(position).load(std::memory_order_relaxed) ^ lead_tag(position);
    const auto found = std::ranges::find(moves, lead, [](Cell move) { return static_cast<Word>(move); });
    if (found != moves.end()) std::rotate(moves.begin(), found, found + 1);
  }

  SharedSearch& shared_;
  LemmaStore::Cursor cursor_;
  std::vector<Ref> paused_;
  Count positions_ = 0;
  /// Frames at this depth or deeper are broken off.
  int break_from_ = kNoBreak;

 private:
  static Word lead_tag(Hasher::Canonical position) {
    return (Word{position.key} << 32) | (static_cast<Word>(position.symmetry) << 22);
  }
  std::atomic<Word>& lead_slot(Hasher::Canonical position) {
    return shared_.leads[position.key % shared_.leads.size()];
  }

  /// A decided outcome has a lemma.
  virtual Outcome from_root() = 0;
  virtual void drop_refs() = 0;
  /// Whether the store has a lemma for the position being searched at that depth.
  virtual bool is_known(int depth) = 0;
};

}  // namespace synth
