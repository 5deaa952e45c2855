// A value for each variable, and the values of expressions there.
#pragma once

#include <map>

#include "kernel/rules/expr.hpp"

namespace synth {

/// A variable that is not named has the value of its range that is nearest to zero.
using Assignment = std::map<int, Rational>;

class At {
 public:
  At(const Exprs& exprs, Assignment values) : exprs_(exprs), values_(std::move(values)) {}

  const Rational& operator()(Expr expr);
  bool holds(Expr expr) { return (*this)(expr) != 0; }
  /// The entry that a selection takes.
  Expr entry(Expr selection);

 private:
  Rational compute(Expr expr);

  const Exprs& exprs_;
  Assignment values_;
  std::unordered_map<Expr, Rational> known_;
};

/// Whether a value is one that the variable may take.
Expr in_range(Exprs& exprs, int variable, Expr value);

/// The same value with no product, quotient or remainder of two unknowns, by cases on one that has few values.
/// `kNoExpr` for a step that cannot be so written. Its operands are left as they are.
Expr by_cases(Exprs& exprs, Expr expr);

}  // namespace synth
