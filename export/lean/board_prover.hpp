// Proofs, for Lean, of implications about whole numbers, arrays and sums. Each lists its instances of laws, its clauses
// and its multipliers, so Lean searches for nothing.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "export/lean/board_demand.hpp"
#include "export/lean/sources.hpp"

namespace synth::lean_boards {

class Prover {
 public:
  explicit Prover(Terms& terms) : terms_(terms) {}

  /// A term that proves the goal where the known laws' proofs are in scope. Throws `InputError` where it finds none.
  std::string prove(const std::vector<Law>& known, TermId goal);
  /// A proof of `False` that needs no instance of a quantifier, if there is one.
  std::optional<std::string> refute_at_once(const std::vector<Law>& known);
  /// The theorems that those terms use.
  [[nodiscard]] const LeanText& steps() const { return steps_; }

 private:
  std::string written(const Demand& demand);

  Terms& terms_;
  LeanText steps_;
  /// The name of each step, by its text.
  std::map<std::string, std::string> names_;
};

}  // namespace synth::lean_boards
