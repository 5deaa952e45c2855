// One ply's circuit in an incremental SAT solver.
#pragma once

#include "encode/ply.hpp"
#include "solvers/sat.hpp"

namespace synth {

class PlySolver {
 public:
  PlySolver(const Plies& plies, int ply, std::unique_ptr<SatSolver> solver);
  PlySolver(const PlySolver&) = delete;
  PlySolver& operator=(const PlySolver&) = delete;
  ~PlySolver() = default;

  /// Rules out the moves that lead into a lemma of the mover's opponent.
  void escape(const Bits& lemma);

  /// The move of a model, which may be `kPass`. It is the first of the `preferred` that has one, as far as a few tries
  /// show. Nothing where every move loses.
  std::optional<Cell> propose(const Bits& facts, std::span<const Cell> preferred);

 private:
  /// A set of facts as those that are bad for the mover, or back again.
  [[nodiscard]] Bits against_mover(const Bits& facts) const { return hero_ ? all_facts_ - facts : facts; }
  /// The fact, turned so that it holds where it is good for the mover.
  [[nodiscard]] Lit for_mover(Lit fact) const { return hero_ ? fact : ~fact; }
  Cell model_move();

  bool hero_;
  Bits all_facts_;
  std::vector<Cell> moves_;
  Circuit circuit_;
  Lits facts_;
  Lits chosen_;
  PlyCircuit step_;
  std::unique_ptr<SatSolver> solver_;
  Clausifier clauses_;
};

}  // namespace synth
