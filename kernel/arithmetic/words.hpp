// Expressions as a mathematician writes them.
#pragma once

#include "kernel/rules/expr.hpp"

namespace synth {

/// A condition, as in "n mod 4 ≠ 0 or total is whole".
std::string condition_words(Exprs& exprs, Expr condition);
/// A number, as in "floor(c) + 1".
std::string number_words(Exprs& exprs, Expr number);

}  // namespace synth
