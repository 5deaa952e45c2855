// Guesses at why play ends: linear terms that fall along the winning moves of the small cases.
#pragma once

#include <optional>
#include <vector>

#include "synth/numbers/small_cases.hpp"

namespace synth {

/// By place, a rank for the side that endless play does not serve. Those that hints suggest are tried first.
std::optional<std::vector<std::vector<Expr>>> falling_ranks(Rules& rules, const Outline& outline,
                                                            const SmallCases& cases);

}  // namespace synth
