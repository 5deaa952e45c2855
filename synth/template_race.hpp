// Both sides' templates, run in turn under growing budgets of conflicts. A template that does not
// exist is often a pigeonhole formula, so neither side may hold up the other.
#pragma once

#include <functional>
#include <map>

#include "encode/templates.hpp"
#include "kernel/proofs/proof.hpp"
#include "synth/template_solver.hpp"

namespace synth {

class TemplateRace {
 public:
  using Source = std::function<TemplateBlueprints(Side, Count bound)>;
  /// Instances with more gates than `most_gates` are left out.
  TemplateRace(Source source, SatSolvers& solvers, double most_gates)
      : source_(std::move(source)), solvers_(solvers), most_gates_(most_gates) {}

  /// The side tries the bounds from `best` to `least`, where the later prove less. With no `least`, it rests.
  void aim(Side side, Count best, std::optional<Count> least);
  /// Goes on until it has found a template, has spent `effort` more, or has nothing left to try. Effort is in
  /// conflicts.
  std::optional<Proof> run(double effort);
  [[nodiscard]] bool finished() { return next_attempt() == nullptr; }
  /// Why an instance was left out, if one was.
  [[nodiscard]] const std::optional<Stopped>& too_large() const { return too_large_; }

 private:
  struct Attempt {
    Side side;
    Count bound;
    TemplateBlueprint blueprint;
    std::unique_ptr<TemplateSolver> solver;
    double spent = 0;
    bool over = false;
  };
  struct Aim {
    Count best = 0;
    std::optional<Count> least;
  };

  std::vector<Attempt>& attempts_at(Side side, Count bound);
  /// The bounds to try now: at doubling distances from the best that is still open, and the least.
  std::vector<Count> rungs(Side side);
  Attempt* next_attempt();

  Source source_;
  SatSolvers& solvers_;
  double most_gates_;
  Both<Side, Aim> aims_;
  Both<Side, std::map<Count, std::vector<Attempt>>> attempts_;
  std::optional<Stopped> too_large_;
};

}  // namespace synth
