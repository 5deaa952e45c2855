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

  /// The move of a model, which may be `kPass`. `preferred` moves are tried first, from its end, and
  /// those that are ruled out are dropped. Nothing where every move loses.
  std::optional<Cell> propose(const Bits& facts, std::vector<Cell>& preferred);
  /// After `propose` has found nothing: the facts with which the opponent still wins.
  [[nodiscard]] Bits refutation(const Bits& facts);

  [[nodiscard]] Valuation evaluate(const Bits& facts, Cell move) const;
  [[nodiscard]] bool wins_at_once(const Valuation& values) const { return values.holds(step_.wins); }
  /// The facts with which the move still leads into `lemma`, or with no lemma still wins at once.
  [[nodiscard]] Bits pull_back(const Valuation& values, const Bits* lemma) const;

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
