// One thread of the search. All threads walk the same tree from its root and share what they prove;
// each puts off a move that another is busy with (ABDADA). To pause, they all go back to the root. A job is a walker
// too, but it waits for other jobs' results where a thread would join in.
#pragma once

#include "base/blocks.hpp"
#include "base/budget.hpp"
#include "synth/search/claims.hpp"
#include "synth/search/job_claims.hpp"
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
  /// Only in a job, which has one thread.
  std::optional<JobClaims> jobs;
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

/// A position on a walker's path, and how far it is with the moves.
struct Turn {
  Hasher::Canonical canonical;
  /// Tells apart positions that have the same hash and are asked different things.
  std::uint32_t variant = 0;
  /// A move that is put off is listed again at the end, where it cannot be put off again.
  std::vector<Cell> moves;
  std::size_t listed = 0;
  Cell trying = 0;
  Count settled = 0;
  std::vector<StoredLink> links;
  /// Whether other jobs may take its moves, and whether some move's result has to come from one of them.
  bool open = false;
  bool waits = false;
  /// Whether a SAT solver says which move is next. It stops once it has no model.
  bool asks_solver = false;
  /// The positions that a search at this depth has been taking, or 0 before the first.
  double mean_positions = 0;

  [[nodiscard]] Word identity() const { return (Word{variant} << 32) | canonical.key; }
};

class Walker {
 public:
  /// A search of `large_from` positions is worth the traffic between cores.
  Walker(SharedSearch& shared, double large_from) : shared_(shared), large_from_(large_from) {}
  virtual ~Walker() = default;
  Walker(const Walker&) = delete;
  Walker& operator=(const Walker&) = delete;

  /// From the root, until it is decided, the search pauses, or all the work that is left is with other jobs.
  Outcome run();
  [[nodiscard]] bool is_idle() const { return idle_; }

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

  /// Counts a position. Now and then, sees whether to pause, or whether another thread has finished one above.
  void tick(int depth) {
    depth_ = depth;
    poll();
    if (shared_.store.crowded()) break_from_ = -1;
    if (++positions_ % kPositionsInTick == 0) look_around();
  }
  /// Calls `expand`, unless the position is left to another walker. `recall` finds one that another has finished.
  template <class Expand, class Recall>
  auto visit(Turn& turn, int depth, bool may_put_off, const Expand& expand, const Recall& recall) {
    const bool among_threads = shared_.threads > 1 && is_large(turn);
    const bool among_jobs = shared_.jobs && (depth == 0 || turn_at(depth - 1).open);
    if (among_threads && may_put_off && shared_.claims.is_taken(turn.canonical.key)) return decltype(expand()){};
    if (among_jobs && !shared_.jobs->admits(turn.identity())) return decltype(expand()){};
    turn.open = among_jobs && shared_.jobs->first_lead(turn.identity());
    if (among_threads) shared_.claims.take(turn.canonical.key);
    const Count before = positions_;
    auto result = expand();
    if (among_threads) shared_.claims.release(turn.canonical.key);
    if (among_jobs) tell_jobs(turn, result.lemma);
    if (break_from_ == depth) {
      break_from_ = kNoBreak;
      result = recall();
    } else if (result.winner) {
      const Count cost = positions_ - before;
      turn.mean_positions += (static_cast<double>(cost) - turn.mean_positions) / (turn.mean_positions == 0 ? 1 : 32);
      if (among_jobs || cost >= shared_.notable_from) notable_.push_back(result.lemma);
    }
    return result;
  }
  /// Goes through the moves, which are in order, and returns the result of the first that wins for the mover. If all
  /// lose, the result has only its winner.
  ///
  /// With a solver, this is also the loop that solves the unrolled QBF, by counterexample-guided refinement. The solver
  /// holds the turn's circuit, and is asked for a move that escapes every lemma that the opponent has. If that move
  /// loses, its lemma becomes a clause. With no model, each move that is left loses, and is tried only for its link.
  template <class IsWanted, class Try, class NoteLoss>
  auto try_moves(int depth, Turn& turn, Side mover, const IsWanted& is_wanted, const Try& try_move,
                 const NoteLoss& note_loss) {
    using Tried = decltype(try_move(false));
    begin(turn);
    for (std::size_t place = 0; place < turn.moves.size(); ++place) {
      if (turn.asks_solver) follow_model(depth, turn, place);
      if (!is_wanted(place)) continue;
      turn.trying = turn.moves[place];
      Tried after = try_move(place > 0 && place < turn.listed);
      if (after.winner == mover) return after;
      if (after.winner) {
        ++turn.settled;
        note_loss(after);
      } else if (!put_off(turn, place)) {
        return Tried{};
      }
    }
    return turn.waits ? Tried{} : Tried{other(mover)};
  }
  /// Stores a lemma, with its links or its template, where the turn's hash finds it.
  template <class Support>
  Ref keep(const Turn& turn, Side winner, Count claim, std::span<const Word> facts, const Support& support) {
    const LemmaStore::Header header{.key = turn.canonical.key,
                                    .symmetry = static_cast<std::uint16_t>(turn.canonical.symmetry),
                                    .winner = winner,
                                    .ply = static_cast<std::int32_t>(claim)};
    const Ref lemma = shared_.store.add(cursor_, header, facts, support);
    if (header.key != 0) shared_.store.publish(lemma);
    return lemma;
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
  /// At the end of each run, as a solver stays on the thread that made it.
  virtual void drop_solvers() = 0;
  /// Whether the store has a lemma for the position being searched at that depth.
  virtual bool is_known(int depth) = 0;
  [[nodiscard]] virtual const Turn& turn_at(int depth) const = 0;
  /// The move of the solver's model there, which need not be one of those that are `left`.
  virtual std::optional<Cell> model_move(int depth, std::span<const Cell> left) = 0;
  /// The lemmas of the moves that are settled there.
  [[nodiscard]] virtual std::vector<StoredLink> links_at(int depth) const { return turn_at(depth).links; }

  [[nodiscard]] bool is_large(const Turn& turn) const {
    return turn.mean_positions == 0 || turn.mean_positions > large_from_;
  }
  void begin(Turn& turn);
  void follow_model(int depth, Turn& turn, std::size_t next);
  /// For a move that gave no result. Returns whether to go on with the next.
  bool put_off(Turn& turn, std::size_t place) const;
  void tell_jobs(const Turn& turn, Ref lemma);
  void look_around();
  void show_progress() const;
  void finish_run(Count before, bool broken_off);

  double large_from_;
  int depth_ = 0;
  bool idle_ = false;
  std::vector<Ref> paused_;
  std::vector<Lead> path_;
  std::vector<Ref> notable_;
};

}  // namespace synth
