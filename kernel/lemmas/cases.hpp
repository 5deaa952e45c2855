// From expressions to conditions. A number becomes its cases: for each value that it can take, when it does.
#pragma once

#include "kernel/lemmas/conditions.hpp"
#include "kernel/rules/expr.hpp"

namespace synth {

/// A variable that has facts: the first is for the first of these values, and so on.
struct ListedVariable {
  FactField field;
  std::vector<Rational> values;

  [[nodiscard]] int fact(std::size_t value) const {
    return (field.word * kWordBits) + std::countr_zero(field.bits) + static_cast<int>(value);
  }
};

class Cases {
 public:
  /// The arguments must outlive it. An expression that reads a variable with no facts is a `Refusal`.
  Cases(Exprs& exprs, const std::map<int, ListedVariable>& variables, Conditions& conditions)
      : exprs_(exprs), variables_(variables), conditions_(conditions) {}

  /// When a truth value is true, or else when it is false.
  Condition is(Expr expr, bool truth);
  Condition equals(Expr expr, const Rational& value) { return compares(expr, value, {.at = true}); }
  Condition differs(Expr expr, const Rational& value) { return compares(expr, value, {.below = true, .above = true}); }
  /// The least and the greatest value that a number can have.
  std::pair<Rational, Rational> ends(Expr expr) { return {cases(expr).begin()->first, cases(expr).rbegin()->first}; }

 private:
  using ByValue = std::map<Rational, Condition>;
  /// Where a number may lie, beside another.
  struct Sides {
    bool below = false;
    bool at = false;
    bool above = false;
  };
  /// A sum as `least + unit * n`, where n is the total of the `gains` that hold. Each gain has an opposite `loss`.
  struct Tally {
    Rational least;
    Rational unit;
    std::vector<Conditions::Vote> gains;
    std::vector<Conditions::Vote> losses;
    Count total = 0;
  };

  Condition comparison(Expr expr, bool truth);
  Condition compares(Expr expr, const Rational& value, Sides sides);
  Condition compares(const Tally& sum, const Rational& value, Sides sides);
  const std::optional<Tally>& tally(Expr expr);
  const ByValue& cases(Expr expr);
  ByValue cases_of_selection(const std::vector<Expr>& operands);
  ByValue cases_of_sum(Expr expr);
  Expr written_out(Expr open_sum);
  ByValue combined(Op op, const ByValue& left, const ByValue& right);
  ByValue merged(const std::map<Rational, std::vector<Condition>>& ways);

  Exprs& exprs_;
  const std::map<int, ListedVariable>& variables_;
  Conditions& conditions_;
  std::map<std::pair<Expr, bool>, Condition> truths_;
  std::unordered_map<Expr, std::optional<Tally>> tallies_;
  std::unordered_map<Expr, ByValue> cases_;
};

}  // namespace synth
