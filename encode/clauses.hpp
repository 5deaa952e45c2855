// From a circuit to clauses, on demand. A gate's variable implies the gate, or follows from it, only
// where a clause needs that (Plaisted and Greenbaum).
#pragma once

#include "encode/circuit.hpp"

namespace synth {

/// Takes DIMACS literals.
class ClauseSink {
 public:
  virtual ~ClauseSink() = default;
  virtual void add_clause(std::span<const int> clause) = 0;
};

class Clausifier {
 public:
  /// The circuit may go on growing.
  Clausifier(const Circuit& circuit, ClauseSink& sink) : circuit_(circuit), sink_(sink) {}

  void require(Lit lit);
  void require_any(std::span<const Lit> lits);

  /// The DIMACS literal, or 0 where no clause has used it.
  [[nodiscard]] int find(Lit lit) const {
    const int variable = node_of(lit) < std::ssize(variable_) ? variable_[node_of(lit)] : 0;
    return negated(lit) ? -variable : variable;
  }
  [[nodiscard]] int variables() const { return variables_; }

 private:
  /// The DIMACS literal, with a note that it has to imply `lit`.
  int use(Lit lit);
  void define_used();

  const Circuit& circuit_;
  ClauseSink& sink_;
  int variables_ = 0;
  std::vector<int> variable_;
  /// By node: bit 0 once it is used, and bit 1 once its negation is.
  std::vector<std::uint8_t> used_;
  Lits undefined_;
  std::vector<int> clause_;
};

}  // namespace synth
