// The unrolled QBF, solved ply by ply by counterexample-guided refinement.
//
// Each ply has an incremental SAT solver that holds the ply's circuit. Given the facts that hurt the
// mover, it is asked for a move that escapes every lemma known for the next ply. If there is none, the
// failed assumptions are a new lemma. If the move wins, the next ply's lemma is pulled back through
// the circuit; if it loses, that lemma and its symmetric images become clauses.
#pragma once

#include "encode/ply.hpp"
#include "kernel/proofs/proof.hpp"
#include "solvers/sat.hpp"
#include "synth/guides/guide.hpp"
#include "synth/symmetry_group.hpp"

namespace synth {

/// The guide only orders the moves that the solver is asked about.
Proof solve_qbf(const Plies& plies, Guide& guide, const SymmetryGroup& group, SatSolvers& solvers);

}  // namespace synth
