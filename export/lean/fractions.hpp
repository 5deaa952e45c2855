// Rules over whole numbers, without the fractions that their comparisons may have.
#pragma once

#include "kernel/rules/rules.hpp"

namespace synth {

/// Multiplies out the denominators in each comparison and floor, so that `a <= b / 2` becomes `2 * a <= b`.
void clear_fractions(Rules& rules);

}  // namespace synth
