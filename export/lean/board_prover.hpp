// Proofs, for Lean, of implications about whole numbers, arrays and sums. Each lists its instances of laws, its clauses
// and its multipliers, so Lean searches for nothing.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "export/lean/board_demand.hpp"

namespace synth::lean_boards {

class Prover {
 public:
  explicit Prover(Terms& terms) : terms_(terms) {}

  /// A term that proves the goal where the known laws' proofs are in scope. Throws `InputError` where it finds none.
  std::string prove(const std::vector<Law>& known, TermId goal);
  /// A proof of `False` that needs no instance of a quantifier, if there is one.
  std::optional<std::string> refute_at_once(const std::vector<Law>& known);
  /// The theorems that those terms use: first the checks of clauses, and then lemmas, which need classical logic.
  [[nodiscard]] const std::string& steps() const { return steps_; }
  [[nodiscard]] const std::string& lemmas() const { return lemmas_; }

 private:
  /// Adds laws until the demand has no values. Returns whether it came to that.
  bool refutes(Demand& demand, const std::vector<Law>& known, TermId goal);
  std::optional<std::string> prove_same(TermId claim, TermId variable);
  std::string written(const Demand& demand);

  Terms& terms_;
  std::string steps_;
  /// The name of each step, by its text.
  std::map<std::string, std::string> names_;
  /// The name of each lemma, by its claim as a lambda. It is empty where there is no proof.
  std::map<TermId, std::string> lemma_names_;
  std::string lemmas_;
};

}  // namespace synth::lean_boards
