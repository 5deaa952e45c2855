// Sums and products in one normal form, so that equal indices are seen to be equal.
#pragma once

#include <map>
#include <vector>

#include "kernel/rules/expr.hpp"

namespace synth::boards {

/// The factor of each product of terms that are neither sums nor products. The empty product is 1.
using Polynomial = std::map<std::vector<Expr>, Rational>;

Polynomial expanded(Exprs& exprs, Expr term);
Expr term_of(Exprs& exprs, const Polynomial& polynomial);
inline Expr normal(Exprs& exprs, Expr term) { return term_of(exprs, expanded(exprs, term)); }

}  // namespace synth::boards
