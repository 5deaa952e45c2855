// Linear terms and their comparisons in one normal form, so that equal ones look equal.
#pragma once

#include "base/linear.hpp"
#include "kernel/arithmetic/point.hpp"

namespace synth {

/// A constant, and multiples of variables and of remainders.
struct Sum {
  std::map<Expr, Rational> parts;
  Rational constant;

  Sum& add(const Sum& other, const Rational& times);
  [[nodiscard]] Sum times(const Rational& factor) const { return Sum().add(*this, factor); }
  [[nodiscard]] Rational factor(Expr part) const { return parts.contains(part) ? parts.at(part) : 0; }
};

/// A conjunction of comparisons in normal form: a direction against a constant, or the negation of that.
using Cube = std::vector<Expr>;

/// Reads expressions as they are at one point: each choice between values goes the way that it does there, and the
/// conditions for that are collected.
class LocalView {
 public:
  LocalView(Exprs& exprs, const Assignment& point) : exprs_(exprs), at_(exprs, point) {}

  /// Adds comparisons that hold at the point, and that give the condition the truth that it has there.
  void justify(Expr condition);
  Sum sum(Expr number);
  const Rational& value(Expr expr) { return at_(expr); }
  [[nodiscard]] Cube cube() const;

 private:
  Sum remainder(Sum inner, const Rational& modulus);

  Exprs& exprs_;
  At at_;
  Cube cube_;
  /// The complement of a node stands for "it is justified".
  std::unordered_map<Expr, Sum> sums_;
};

Expr expr_of(Exprs& exprs, const Sum& sum);
/// The sum is in that relation to zero.
Expr compared(Exprs& exprs, Sum sum, Relation relation);
/// Those of `LocalView::justify`.
Cube cube_at(Exprs& exprs, Expr condition, const Assignment& point);

/// A cube that holds at the point and implies the given one, with at most two bounds on each direction.
Cube tightest(Exprs& exprs, const Cube& cube, const Assignment& point);

/// The operands of an expression that is that operation, and otherwise itself.
std::vector<Expr> parts_of(const Exprs& exprs, Op op, Expr expr);
/// The comparisons that a condition is made of.
std::vector<Expr> comparisons_in(const Exprs& exprs, Expr condition);

}  // namespace synth
