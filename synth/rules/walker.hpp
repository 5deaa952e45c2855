// One thread of the search on compiled rules. A result comes with the facts that it bars, which are those that its
// proof read. It is found again by the hash of its state, and among the recent lemmas by inclusion.
#pragma once

#include "synth/rules/proposer.hpp"
#include "synth/rules/query.hpp"
#include "synth/rules/reasons.hpp"
#include "synth/rules/stage_index.hpp"
#include "synth/search/recent.hpp"
#include "synth/search/walker.hpp"

namespace synth {

/// A line of play is too long for a depth-first search, as where positions repeat.
struct TooDeep : std::exception {};

/// What the threads are asked. Only `picks` may change, between two questions.
struct RulesQuery {
  const Machine& machine;
  FaultLog& faults;
  SatSolvers& solvers;
  /// Whether every move comes from a model, and not only those of a pick that is too wide to list.
  bool always_propose = false;
  /// Who is given the plays that end in a fault.
  Side fault_winner = Side::kFoe;
  Count picks = kEver;
};

class RulesWalker final : public Walker {
 public:
  RulesWalker(SharedSearch& shared, const RulesQuery& query);
  void adopt(Ref lemma) override;
  [[nodiscard]] std::string experience() const override;
  void learn(const std::string& bytes) override;

 private:
  static constexpr int kTiers = 4;
  static constexpr double kLargeFrom = 64;
  /// What has been learnt about one stage.
  struct Plan {
    Count visits = 0;
    Word key_hash = 0;
    std::unique_ptr<StageIndex> index;
    std::vector<float> history;
    /// Lemmas that win with one move, by that move.
    std::vector<std::vector<Ref>> finishes;
    /// The costlier a lemma was to find, the later its tier, and the longer it is kept.
    std::array<RecentLemmas, kTiers> recent;
  };
  struct Frame : Turn {
    const Stage* stage = nullptr;
    Count picks = 0;
    /// Word 0 is the stage's number, and 0.
    std::vector<Word> state;
    std::vector<Word> barred;
    Hasher::Hashes hashes;
    /// Links that serve many moves, a set of moves for each, and all those moves.
    std::vector<StoredLink> wide_links;
    std::vector<Word> wide_moves;
    std::vector<Word> answered;
    /// Set once the index has shown that no move wins at once.
    const StageIndex* no_finish = nullptr;
    Proposer* proposer = nullptr;
  };
  /// The facts that it bars are in its frame.
  struct Result {
    /// Nothing where the search of the position was put off or broken off.
    std::optional<Side> winner;
    /// None where the game is over, or the mover is stuck.
    Ref lemma = kNoRef;
    int symmetry = 0;
    /// The hero wins within so many, or the foe holds out for so many.
    Count picks = 0;
  };

  Outcome from_root() override;
  void drop_refs() override;
  void drop_solvers() override { proposers_.clear(); }
  bool is_known(int depth) override;
  [[nodiscard]] const Turn& turn_at(int depth) const override { return frames_[depth]; }
  [[nodiscard]] std::vector<StoredLink> links_at(int depth) const override;

  Frame& frame_at(int depth);
  Plan& plan_of(const Stage& stage);
  Side winner_of(End end, int depth);
  Result solve(int depth, bool may_put_off);
  Result search(int depth, Plan& plan, bool may_put_off);
  Result on_arrival(int depth);
  void list_moves(Frame& frame, Plan& plan);
  Result finish_at_once(int depth, Plan& plan);
  Result finish_with(int depth, Plan& plan, int move);
  [[nodiscard]] static const Branch* first_branch(const Frame& frame, int move);
  void justify_failures(Frame& frame, const CubeIndex& index, std::span<const Word> exempt);
  [[nodiscard]] bool is_crowded(const Stage& stage) const;
  void answer_alike(int depth, const Result& after);
  bool answers_many(int depth, const Result& after);
  void link_answered(Frame& frame);
  Result expand(int depth, Plan& plan);
  static Count picks_before(const Stage& stage, const Result& after);
  Result mover_wins(int depth, const Result& after);
  Result mover_loses(Frame& frame, Plan& plan, Count picks);
  void note_answer(int depth, const Result& after);
  Result try_move(int depth, bool may_put_off);
  void justify_move(int depth, const Result& after);
  void justify_no_other_move(Frame& frame, Plan& plan);
  void justify_endings(Frame& frame, Side winner);
  Result conclude(Frame& frame, Side winner, Count picks, bool general);

  // walker_order.cpp
  void order_moves(Frame& frame, Plan& plan);
  float promise(const Frame& frame, const Plan& plan, int move);

  // walker_memory.cpp
  void hash(int depth);
  void move_facts(const Word* facts, int symmetry, Word* image) const;
  bool fits(Frame& frame, Ref lemma, int symmetry, Result& result);
  Result recall(Frame& frame);
  Result recall_recent(Frame& frame, const Plan& plan);
  void remember(const Word* barred, Plan& plan, Ref lemma, Count cost);
  void choose_proposer(int depth);
  std::optional<Cell> model_move(int depth, std::span<const Cell> left) override;

  const RulesQuery& query_;
  const Machine& machine_;
  Bits origin_;
  int words_;
  std::vector<Word> all_facts_;
  /// By member of the group, and by fact.
  std::vector<std::vector<int>> fact_images_;
  /// Reserved in full, so that they never move.
  std::vector<Frame> frames_;
  std::vector<std::unique_ptr<Plan>> plans_;
  /// The histories of an earlier run, by the hash of their stage.
  std::map<Word, std::vector<float>> learnt_;
  Evaluator truth_;
  Reasons reasons_;
  /// False where there are no facts, and so nothing to generalise.
  bool general_ = true;
  std::vector<Word> scratch_;
  std::vector<Word> candidates_;
  std::vector<int> facts_;
  std::vector<std::pair<float, int>> scores_;
  std::optional<Exprs> exprs_;
  std::map<std::pair<int, Count>, std::unique_ptr<Proposer>> proposers_;
};

}  // namespace synth
