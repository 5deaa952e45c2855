#include "synth/template_solver.hpp"

#include "base/budget.hpp"

namespace synth {

void require_room_to_solve(double gates, std::string_view what) {
  constexpr double kBytesForGate = 500;
  require_memory(gates * kBytesForGate, what);
}

TemplateSolver::TemplateSolver(const TemplateBlueprint& blueprint, SatSolvers& solvers) {
  require_room_to_solve(blueprint.gates, "the template's formula");
  instance_ = blueprint.build();
  if (instance_.formula.output == Lit::kFalse) return;
  solver_ = solvers.make(Workload::kOneHardCall);
  clauses_.emplace(instance_.formula.circuit, *solver_).require(instance_.formula.output);
}

std::optional<bool> TemplateSolver::run(int conflicts) { return solver_ ? solver_->solve({}, conflicts) : false; }

Template TemplateSolver::strategy() const {
  return instance_.decode([&](Lit lit) {
    const int literal = clauses_.value().find(lit);
    return literal != 0 && solver_->holds(literal);
  });
}

}  // namespace synth
