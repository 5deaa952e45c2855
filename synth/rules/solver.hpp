// Questions about one machine, which share what they have learnt. They go to the depth-first search, and to the
// graph of states once that has met a line of play that is too long.
#pragma once

#include "kernel/games/compiled.hpp"
#include "synth/ask.hpp"
#include "synth/rules/graph.hpp"
#include "synth/rules/walker.hpp"
#include "synth/search/search.hpp"

namespace synth {

/// The search has seen as many positions as the settings allow.
struct OutOfPatience : std::exception {};

class RulesSolver {
 public:
  RulesSolver(const CompiledGame& game, std::shared_ptr<const Machine> machine, const Settings& settings,
              SatSolvers& solvers)
      : game_(game), machine_(std::move(machine)), settings_(settings), solvers_(solvers) {}

  struct Decision {
    Side winner;
    /// The hero wins within so many, or the foe holds out for so many.
    Count picks;
  };
  /// Nothing where faults leave neither side a proof.
  std::optional<Decision> decide(Count bound);
  /// Of the last decision. After the `last` one, it takes no more questions.
  Proof proof(bool last);
  /// Lists about as many states as the search has seen, in case that shows that the hero never wins.
  bool hero_never_wins();

  [[nodiscard]] const Machine& machine() const { return *machine_; }
  [[nodiscard]] const FaultLog& faults() const { return faults_; }
  [[nodiscard]] Count positions() const;

 private:
  struct Engine {
    RulesQuery query;
    std::optional<Search> search;
    bool symmetric = false;
  };
  void restart(Engine& engine, const SymmetryGroup& group);
  /// With each fault counted against `side`.
  Decision search_for(Side side, Count bound);
  [[nodiscard]] std::optional<Path> graph_folder() const;
  StateGraph& graph();
  std::optional<Decision> solve_backwards(Count bound);

  const CompiledGame& game_;
  std::shared_ptr<const Machine> machine_;
  const Settings& settings_;
  SatSolvers& solvers_;
  FaultLog faults_;
  Both<Side, std::optional<Engine>> engines_;
  bool too_deep_ = false;
  Count earlier_positions_ = 0;
  std::optional<StateGraph> graph_;
  double graph_size_ = 0;
  /// The last decision: a proof, or an outcome of a search.
  Count bound_ = 0;
  std::optional<Proof> proof_;
  Search* decider_ = nullptr;
  Outcome outcome_;
};

}  // namespace synth
