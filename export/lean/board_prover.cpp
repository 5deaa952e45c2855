#include "export/lean/board_prover.hpp"

#include <fmt/format.h>

#include "base/errors.hpp"
#include "export/lean/board_instances.hpp"
#include "export/lean/table.hpp"

namespace synth::lean_boards {

std::string Prover::prove(const std::vector<Law>& known, TermId goal) {
  constexpr Count kMostLaws = 4000;
  if (goal == terms_.truth(true)) return "trivial";
  Demand demand(terms_);
  for (const Law& law : known) {
    if (law.claim == goal) return law.proof;
    demand.assume(law, 0);
  }
  const bool is_absurd = goal == terms_.truth(false);
  if (!is_absurd) demand.assume({terms_.negation(goal), "_goal"}, 0);
  Instances instances(demand);
  while (demand.solve()) {
    const std::size_t before = demand.size();
    require_fits_lean(static_cast<double>(before), kMostLaws, "instances of laws for one step of a plan");
    instances.add_witnesses();
    if (demand.size() == before) demand.mend_functions();
    if (demand.size() == before) instances.add_instances();
    if (demand.size() == before) throw InputError("a step of this plan needs a law that is not proved in Lean");
  }
  return (is_absurd ? "(" : "(Classical.byContradiction fun _goal =>") + written(demand) + ')';
}

std::optional<std::string> Prover::refute_at_once(const std::vector<Law>& known) {
  Demand demand(terms_);
  for (const Law& law : known) demand.assume(law, 0);
  if (demand.solve()) return std::nullopt;
  return '(' + written(demand) + ')';
}

std::string Prover::written(const Demand& demand) {
  constexpr Count kLongestSteps = 4'000'000;
  const ClauseProof clauses = demand.proof();
  const auto [entry, fresh] = names_.try_emplace(clauses.proof + clauses.literals, fmt::format("step{}", names_.size()));
  if (fresh) {
    steps_.text += fmt::format("noncomputable def {0}Proof : Clauses.Proof := {1}\ntheorem {0} : {0}Proof.refutes {2} = true := by decide +kernel\n",
                               entry->second, clauses.proof, clauses.literals);
    steps_.seconds += clauses.seconds;
    require_fits_lean(static_cast<double>(steps_.text.size()), kLongestSteps, "characters for its clauses");
  }
  return demand.contradiction(clauses, entry->second);
}

}  // namespace synth::lean_boards
