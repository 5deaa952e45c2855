// One thread of the search on an arena: with zones, and either templates at the leaves or a solver for each ply.
#pragma once

#include <deque>

#include "solvers/sat.hpp"
#include "synth/guides/guide.hpp"
#include "synth/search/ply_solver.hpp"
#include "synth/search/recent.hpp"
#include "synth/search/walker.hpp"

namespace synth {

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

class SearchWorker final : public Walker {
 public:
  /// With `plies`, its moves come from their circuits.
  SearchWorker(SharedSearch& shared, std::unique_ptr<Guide> guide, SatSolvers& solvers, std::optional<Plies> plies);
  void adopt(Ref lemma) override;

 private:
  static constexpr double kLargeFrom = 16;

  Outcome from_root() override;
  void drop_refs() override;
  void drop_solvers() override;
  [[nodiscard]] const Turn& turn_at(int depth) const override { return frames_[depth]; }
  bool is_known(int depth) override { return depth < std::ssize(frames_) && recall(frames_[depth]).winner.has_value(); }
  std::optional<Cell> model_move(int depth, std::span<const Cell> left) override;

  /// The position being searched at one ply, and what has been learnt about that ply.
  struct Frame : Turn {
    Position position;
    Hasher::Hashes hashes;
    Bits unanswered;
    std::vector<Reply> replies;
    Both<Side, RecentLemmas> recent;
    LeafOdds quick_leaves;
    LeafOdds solver_leaves;
    std::unique_ptr<PlySolver> solver;
  };

  Outcome solve(Position position, const Frame* parent, bool may_put_off);
  Frame& enter(Position position, const Frame* parent);
  void remember(Frame& frame, Side winner, Ref lemma, const Bits& facts);
  Outcome recall(const Frame& frame);
  Outcome recall_recent(Frame& frame);
  [[nodiscard]] Bits image_of(Ref lemma, int symmetry) const;
  std::optional<Leaf> find_leaf(Frame& frame);
  Outcome expand(Frame& frame, const Bits& moves);
  Outcome try_move(Frame& frame, bool may_put_off);
  /// Notes a move that loses, and strikes the others that its lemma answers.
  void note_reply(Frame& frame, Cell move, Outcome reply);
  Outcome mover_wins(Frame& frame, Cell move, Outcome after);
  Outcome mover_loses(Frame& frame, const Bits& moves);
  template <class Support>
  Outcome conclude(Frame& frame, Side winner, Bits facts, const Support& support);
  [[nodiscard]] bool uses_zones(const Frame& frame) const;

  SatSolvers& solvers_;
  std::unique_ptr<Guide> guide_;
  Arena& arena_;
  std::optional<Plies> plies_;
  Both<Side, bool> generalises_;
  Both<Side, int> recent_blocks_;
  Bits all_facts_;
  std::deque<Frame> frames_;
  std::vector<int> against_;
};

}  // namespace synth
