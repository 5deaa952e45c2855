// What `SatSolvers` chooses from.
#pragma once

#include "solvers/sat.hpp"

namespace synth {

std::unique_ptr<SatSolver> make_cadical(Workload workload, int seed);
std::unique_ptr<SatSolver> make_z3_sat(int seed);

}  // namespace synth
