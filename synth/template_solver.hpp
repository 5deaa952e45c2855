// One template's instance in a SAT solver, which can be run a little at a time.
#pragma once

#include "encode/formula.hpp"
#include "solvers/sat.hpp"

namespace synth {

/// Throws `Stopped`, with the estimate, where a solver could not hold so many gates.
void require_room_to_solve(double gates, std::string_view what);

class TemplateSolver {
 public:
  TemplateSolver(const TemplateBlueprint& blueprint, SatSolvers& solvers);

  /// Whether the template exists. Nothing once the conflicts have been spent.
  std::optional<bool> run(int conflicts);
  /// After `run` has said that it exists.
  [[nodiscard]] Template strategy() const;

 private:
  TemplateFormula instance_;
  std::unique_ptr<SatSolver> solver_;
  std::optional<Clausifier> clauses_;
};

}  // namespace synth
