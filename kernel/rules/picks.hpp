// The moves of a finite pick, for those who go through them one value at a time.
#pragma once

#include "kernel/rules/rules.hpp"

namespace synth {

/// The least value that the pick may take once the substitution is made, and how many values it may. Throws `Stopped`
/// where they are too many to list.
std::pair<Rational, Count> choices_of(Exprs& exprs, const Pick& pick, Substitution& known, int line);

/// A condition that reads no variable from `first` on, and holds wherever this one does for some values of those.
Expr loosened(Exprs& exprs, Expr condition, int first);

}  // namespace synth
