// The checker's one primitive for games over whole numbers and reals: does a linear condition hold anywhere?
#pragma once

#include <functional>

#include "kernel/arithmetic/point.hpp"

namespace synth {

/// A point where the condition holds, with each variable in its range. Nothing where there is none.
/// Throws `InputError` where the condition is not linear.
/// `on_step` is told the size of each step of the search, and may throw to end it.
std::optional<Assignment> find_point(Exprs& exprs, Expr condition,
                                     const std::function<void(std::size_t)>& on_step = nullptr);

}  // namespace synth
