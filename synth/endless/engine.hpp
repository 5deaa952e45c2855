// Games whose endless plays are decided by their colours.
#pragma once

#include <cstdint>
#include <vector>

#include "kernel/regions/regions.hpp"

namespace synth {

/// Proofs that cover every start. The rules' graph grows with their terms. Throws `OnlyFaults`, and `OutOfQuestions`
/// past so many.
std::vector<RegionProof> endless_proofs(Rules& rules, std::uint64_t seed, Count most_questions);

}  // namespace synth
