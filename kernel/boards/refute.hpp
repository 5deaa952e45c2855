// Conditions with arrays and sums, reduced to linear arithmetic.
#pragma once

#include "kernel/boards/plan.hpp"

namespace synth::boards {

/// True only where no values of the variables and the arrays, each in its range, meet the condition. False where some
/// do, and where the laws that it tries do not show otherwise.
bool is_refuted(Rules& rules, Expr condition, const OnStep& on_step = nullptr);

}  // namespace synth::boards
