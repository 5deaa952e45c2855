#include "export/lean/board_prover.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "base/errors.hpp"
#include "export/lean/board_counts.hpp"
#include "export/lean/board_instances.hpp"
#include "export/lean/table.hpp"

namespace synth::lean_boards {

bool Prover::refutes(Demand& demand, const std::vector<Law>& known, TermId goal) {
  constexpr Count kMostLaws = 4000;
  constexpr int kAnyAge = 2;
  std::vector<Law> claims = known;
  if (goal != terms_.truth(false)) claims.push_back({terms_.negation(goal), "_goal"});
  for (const Law& law : claims) demand.assume(law, 0);
  Instances instances(demand);
  Counts counts(demand, claims);
  // Each is tried only where those before it add nothing.
  const std::vector<std::function<void()>> ways = {[&] { instances.add_witnesses(); },
                                                   [&] { demand.mend_functions(); },
                                                   [&] { counts.compare_with(goal); },
                                                   [&] { instances.add_instances(0, false); },
                                                   [&] { counts.add_signs(); },
                                                   [&] { counts.compare_all(); },
                                                   [&] { instances.add_instances(kAnyAge, true); },
                                                   [&] { counts.write_out(); }};
  while (demand.solve()) {
    const std::size_t before = demand.size();
    require_fits_lean(static_cast<double>(before), kMostLaws, "instances of laws for one step of a plan");
    if (std::ranges::none_of(ways, [&](const auto& add) { return add(), demand.size() > before; })) return false;
  }
  return true;
}

std::string Prover::prove(const std::vector<Law>& known, TermId goal) {
  if (goal == terms_.truth(true)) return "trivial";
  if (const auto found = std::ranges::find(known, goal, &Law::claim); found != known.end()) return found->proof;
  Demand demand(terms_, std::bind_front(&Prover::prove_same, this));
  if (!refutes(demand, known, goal))
    throw InputError("a step of this plan needs instances of laws that the export to Lean does not find");
  return (goal == terms_.truth(false) ? "(" : "(Classical.byContradiction fun _goal =>") + written(demand) + ')';
}

std::optional<std::string> Prover::refute_at_once(const std::vector<Law>& known) {
  Demand demand(terms_);
  for (const Law& law : known) demand.assume(law, 0);
  if (demand.solve()) return std::nullopt;
  return '(' + written(demand) + ')';
}

std::optional<std::string> Prover::prove_same(TermId claim, TermId variable) {
  const TermId general =
      terms_.lambda("i", [&](TermId index) { return terms_.with_values(claim, {variable}, {index}); });
  const auto [entry, fresh] = lemma_names_.try_emplace(general);
  if (Demand demand(terms_); fresh && refutes(demand, {}, claim)) {
    entry->second = fmt::format("same{}", lemma_names_.size());
    lemmas_ += fmt::format("theorem {} ({} : Int) : {} := Classical.byContradiction fun _goal =>{}\n", entry->second,
                           terms_[variable].name, TermPrinter(terms_)(claim), written(demand));
  }
  return entry->second.empty() ? std::nullopt : std::optional(entry->second + ' ' + quoted(variable));
}

std::string Prover::written(const Demand& demand) {
  constexpr Count kLongestSteps = 4'000'000;
  const ClauseProof clauses = demand.proof();
  const auto [entry, fresh] =
      names_.try_emplace(clauses.proof + clauses.literals, fmt::format("step{}", names_.size()));
  if (fresh) {
    steps_ += fmt::format(
        "noncomputable def {0}Proof : Clauses.Proof := {1}\ntheorem {0} : {0}Proof.refutes {2} = true := by decide "
        "+kernel\n",
        entry->second, clauses.proof, clauses.literals);
    require_fits_lean(static_cast<double>(steps_.size()), kLongestSteps, "characters for its clauses");
  }
  return demand.contradiction(clauses, entry->second);
}

}  // namespace synth::lean_boards
