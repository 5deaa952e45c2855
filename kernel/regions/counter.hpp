// A bound on the picks, as a variable.
#pragma once

#include "kernel/rules/rules.hpp"

namespace synth {

/// Makes a bound of `picks`, which is at most `most`, part of the rules, as their last variable. With no pick left, the
/// hero has failed, and so she has where the foe can make one.
void count_picks(Rules& rules, Count most, Expr picks);

}  // namespace synth
