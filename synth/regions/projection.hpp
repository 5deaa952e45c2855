// From one winning move to a rule: the move's picks as terms in the state, and the guard that those need.
#pragma once

#include "synth/regions/oracle.hpp"

namespace synth {

/// `point` meets the condition and `care`. So does the guard's share of `care`, with the rule's terms for the picks.
RegionRule generalised_move(Oracle& oracle, Expr condition, Expr care, const std::vector<Pick>& picks,
                            const Assignment& point);

}  // namespace synth
