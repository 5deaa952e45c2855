#include "solvers/backends.hpp"

namespace synth {

std::unique_ptr<SatSolver> SatSolvers::make(Workload workload) {
  called_ = true;
  return backend_ == Backend::kCadical ? make_cadical(workload, seed_) : make_z3_sat(seed_);
}

}  // namespace synth
