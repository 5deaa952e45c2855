// Moves from the models of a SAT solver. The solver holds one pick as a circuit, and is asked for values that are
// legal and escape every lemma that the opponent has. So it also finds a legal move among more than can be listed.
#pragma once

#include "base/linear.hpp"
#include "encode/gate_circuit.hpp"
#include "encode/lowering.hpp"
#include "solvers/sat.hpp"
#include "synth/compiler/machine.hpp"

namespace synth {

class Proposer {
 public:
  /// For the pick that starts at the stage. `exprs` is a copy of the rules' graph. Throws `TooManyValues`.
  Proposer(const Machine& machine, Exprs& exprs, const Stage& stage, std::unique_ptr<SatSolver> solver);

  /// Rules out the moves that lead to the stage, and to none of the facts `barred`.
  void escape(const Stage& target, std::span<const Word> barred);
  /// All the pick's values, starting with `earlier`. Nothing where every such move is illegal or ruled out.
  std::optional<Values> propose(const Word* state, const Values& earlier);

 private:
  Place with_digits(const Stage& stage);
  [[nodiscard]] Layout layout_with_digits() const;
  Lit literal(Expr condition) { return circuit_of_(lowering_.truth(condition)); }
  Rational model_value(Expr pick);

  const Machine& machine_;
  Exprs& exprs_;
  std::vector<int> digits_;
  std::vector<Expr> picks_;
  Substitution values_;
  Place place_;
  Layout layout_;
  Gates gates_;
  Lowering lowering_;
  Circuit circuit_;
  GateCircuit circuit_of_;
  std::unique_ptr<SatSolver> solver_;
  Clausifier clauses_;
  /// Inputs that imply a condition, to be assumed.
  std::map<Expr, Lit> switches_;
};

}  // namespace synth
