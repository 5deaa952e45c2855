// From expressions over narrow variables to gates: a number becomes a condition for each value that it can take.
#pragma once

#include "base/errors.hpp"
#include "encode/gates.hpp"

namespace synth {

/// An expression takes too many values to be written as gates.
struct TooManyValues : Stopped {
  TooManyValues() : Stopped(Reason::kMemory, "an expression of the rules takes too many values to list") {}
};

class Lowering {
 public:
  /// Each variable that the expressions read must be in the layout. The graph may go on growing.
  Lowering(Exprs& exprs, const Layout& layout, Gates& gates) : exprs_(exprs), layout_(layout), gates_(gates) {}

  Gate truth(Expr expr) { return expr <= kOne ? (expr == kOne ? kTrueGate : kFalseGate) : is(expr, 1); }
  /// In increasing order. Some may be impossible.
  const std::vector<Rational>& values(Expr expr) { return spread(expr).values; }
  Gate is(Expr expr, const Rational& value);

 private:
  struct Spread {
    std::vector<Rational> values;
    /// By value, or 0 until it is needed.
    std::vector<Gate> exactly;
    std::vector<Gate> at_least;
    /// Of a selection: each entry, and when it is taken. Of a sum of truth values: those, with no entry.
    std::vector<std::pair<Gate, Expr>> parts;
  };

  Spread& spread(Expr expr);
  /// The one variable that it reads, or else a negative number.
  int sole_variable(Expr expr);
  Spread tabulated(Expr expr, int variable);
  Spread spread_selection(Expr expr);
  Spread spread_sum(Expr expr);
  Spread spread_pairs(Op op, Expr left, Expr right);
  Gate condition(Expr expr);
  /// The expression is at least its value number `index`.
  Gate from(Expr expr, std::size_t index);
  Gate at_least(Expr expr, const Rational& value);
  /// A sum as two, where it is not a count.
  std::pair<Expr, Expr> halves(Expr sum);
  void spend(std::size_t work);

  Exprs& exprs_;
  const Layout& layout_;
  Gates& gates_;
  std::unordered_map<Expr, Spread> spreads_;
  std::unordered_map<Expr, int> sole_variables_;
  std::size_t work_ = 0;
};

/// A new variable for the whole numbers of a range, written in narrow digits where it is wide. It may also take
/// a few values past the range. The digits are added to `digits`, the lowest first.
Expr in_digits(Exprs& exprs, const Range& range, std::vector<int>& digits);

}  // namespace synth
