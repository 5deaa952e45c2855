// One thread of the search. All threads walk the same tree from its root and share what they prove;
// each puts off a move that another is busy with (ABDADA). To pause, they all go back to the root.
#pragma once

#include "base/blocks.hpp"
#include "base/budget.hpp"
#include "synth/search/claims.hpp"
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
  /// A lemma that took so many positions is worth saving for its own sake.
  Count notable_from = std::numeric_limits<Count>::max();
  Claims claims;
  std::atomic<Count> positions = 0;
  std::atomic<bool> pausing = false;
  /// What the progress line starts with, and when the search began.
  std::string activity;
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
  /// It pauses once this has passed.
  std::optional<std::chrono::steady_clock::time_point> pause_at;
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
  Outcome run();

  /// Where it last stopped: the lemmas that its path has proved, and the path's moves.
  [[nodiscard]] const std::vector<Ref>& paused() const { return paused_; }
  [[nodiscard]] const std::vector<Lead>& path() const { return path_; }
  /// Those that are new since the last call.
  std::vector<Ref> take_notable() { return std::exchange(notable_, {}); }
  /// After the store has forgotten.
  void let_go();
  /// Puts a lemma that was found elsewhere among the recent ones.
  virtual void adopt(Ref lemma) = 0;
  /// What it has learnt about the order of moves, for a later run to `learn`.
  [[nodiscard]] virtual std::string experience() const { return ""; }
  virtual void learn(const std::string& /*bytes*/) {}

 protected:
  static constexpr int kNoBreak = std::numeric_limits<int>::max();

  /// A position on the path, whose moves are being tried.
  struct Step {
    Lead lead;
    std::vector<StoredLink> links;
    Count settled = 0;
    Count moves = 0;
  };

  /// Counts a position. Now and then, sees whether to pause, or whether another thread has finished one above.
  void tick(int depth) {
    depth_ = depth;
    poll();
    if (shared_.store.crowded()) break_from_ = -1;
    if (++positions_ % kPositionsInTick == 0) look_around();
  }
  void note_cost(Ref lemma, Count positions) {
    if (positions >= shared_.notable_from && lemma != kNoRef) notable_.push_back(lemma);
  }

  SharedSearch& shared_;
  LemmaStore::Cursor cursor_;
  Count positions_ = 0;
  /// Frames at this depth or deeper are broken off.
  int break_from_ = kNoBreak;

 private:
  static constexpr Count kPositionsInTick = 64;

  /// A decided outcome has a lemma.
  virtual Outcome from_root() = 0;
  virtual void drop_refs() = 0;
  /// Whether the store has a lemma for the position being searched at that depth.
  virtual bool is_known(int depth) = 0;
  [[nodiscard]] virtual Step step_at(int depth) const = 0;

  void look_around();
  void show_progress() const;
  void finish_run(Count before, bool decided);

  int depth_ = 0;
  std::vector<Ref> paused_;
  std::vector<Lead> path_;
  std::vector<Ref> notable_;
};

}  // namespace synth
