// One thread of the search. All threads walk the same tree from its root and share what they prove;
// each puts off a move that another is busy with (ABDADA). To pause, they all go back to the root.
#pragma once

#include <deque>

#include "solvers/sat.hpp"
#include "synth/guides/guide.hpp"
#include "synth/search/hasher.hpp"
#include "synth/search/recent.hpp"

namespace synth {

struct SharedSearch {
  SharedSearch(const Arena& arena, SymmetryGroup symmetries, SatSolvers& sat, int thread_count, double bytes)
      : group(std::move(symmetries)),
        hasher(arena, group),
        store(words_for(arena.fact_bits()), bytes),
        solvers(sat),
        threads(thread_count) {}

  SymmetryGroup group;
  Hasher hasher;
  LemmaStore store;
  SatSolvers& solvers;
  int threads;
  double pause_after = 0;
  /// The keys of positions that a thread is searching.
  std::vector<std::atomic<std::uint32_t>> busy = std::vector<std::atomic<std::uint32_t>>(1 << 14);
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

/// Counts how often a kind of leaf is found at one ply, to tell whether looking for it pays.
class LeafOdds {
 public:
  /// Both are in positions searched.
  [[nodiscard]] bool pays(double saving, double cost) const {
    return (found_ + 1) * (saving + (static_cast<double>(skipped_) / 8)) >= (tried_ + 1) * cost;
  }
  void skip() { ++skipped_; }
  void record(bool found) {
    constexpr double kMemory = 0.99;
    tried_ = (tried_ * kMemory) + 1;
    found_ = (found_ * kMemory) + (found ? 1 : 0);
    skipped_ = 0;
  }

 private:
  double tried_ = 0;
  double found_ = 0;
  Count skipped_ = 0;
};

class SearchWorker {
 public:
  SearchWorker(SharedSearch& shared, std::unique_ptr<Guide> guide);

  /// From the root, until it is decided or the search pauses.
  Outcome run();
  /// Before the store makes room: adds the lemmas that the paused path has proved, and drops all refs.
  void let_go(std::vector<Ref>& roots);

 private:
  /// The position being searched at one ply, and what has been learnt about that ply.
  struct Frame {
    Position position;
    Hasher::Hashes hashes;
    Hasher::Canonical canonical;
    std::vector<Cell> moves;
    Bits unanswered;
    std::vector<StoredLink> links;
    std::vector<Reply> replies;
    Both<Side, RecentLemmas> recent;
    double mean_positions = 0;
    LeafOdds quick_leaves;
    LeafOdds solver_leaves;
  };

  Outcome solve(Position position, const Frame* parent, bool may_put_off);
  Frame& enter(Position position, const Frame* parent);
  Outcome recall(const Frame& frame);
  Outcome recall_recent(Frame& frame);
  [[nodiscard]] Bits image_of(Ref lemma, int symmetry) const;
  std::optional<Leaf> find_leaf(Frame& frame);
  Outcome expand(Frame& frame, const Bits& moves);
  /// Notes a move that loses, and strikes the others that its lemma answers.
  void note_reply(Frame& frame, Cell move, Outcome reply);
  Outcome mover_wins(Frame& frame, Cell move, Outcome after);
  Outcome mover_loses(Frame& frame, const Bits& moves);
  template <class Support>
  Outcome conclude(Frame& frame, Side winner, Bits facts, const Support& support);
  /// Counts a position. Now and then, sees whether to pause, or whether another thread has finished one above.
  void tick(int ply);
  [[nodiscard]] bool uses_zones(const Frame& frame) const;

  SharedSearch& shared_;
  std::unique_ptr<Guide> guide_;
  Arena& arena_;
  Both<Side, bool> generalises_;
  Both<Side, int> recent_blocks_;
  Bits all_facts_;
  std::deque<Frame> frames_;
  LemmaStore::Cursor cursor_;
  std::vector<Ref> paused_;
  Count positions_ = 0;
  /// Frames at this ply or deeper are broken off.
  int break_from_ = std::numeric_limits<int>::max();
};

}  // namespace synth
