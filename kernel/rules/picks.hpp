// The moves of a finite pick, for those who go through them one value at a time.
#pragma once

#include "kernel/rules/rules.hpp"

namespace synth {

inline constexpr Count kMostChoices = 2'000'000;

/// In ascending order, the values that the pick may take once the substitution is made. Nothing where they are over
/// `kMostChoices`, or are not known to be few.
std::optional<Values> choices_of(Exprs& exprs, const Pick& pick, Substitution& known);

/// A condition that reads no variable from `first` on, and holds wherever this one does for some values of those.
Expr loosened(Exprs& exprs, Expr condition, int first);

}  // namespace synth
