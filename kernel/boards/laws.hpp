// What is true of every array and every sum. Each function returns a condition that can be made to hold, whatever
// values the older variables have, by a choice of the variables that it makes. To assume it therefore loses no case.
#pragma once

#include <optional>
#include <vector>

#include "kernel/boards/matching.hpp"
#include "kernel/rules/rules.hpp"

namespace synth::boards {

/// Two results of one operation are equal where their operands are.
Expr congruence_law(Exprs& exprs, Expr first, Expr second);
/// What a remainder by an unknown positive number is, where the quotient is small.
Expr remainder_law(Exprs& exprs, Expr remainder);

/// A sum of whole numbers that are not negative is positive exactly where some values of `variables` meet `condition`.
struct Search {
  Expr sum = kZero;
  std::vector<int> variables;
  Expr condition = kOne;
};
/// Nothing for any other sum.
std::optional<Search> search_of(Rules& rules, Expr sum);
/// If the sum is positive, there is a witness.
Expr witness_law(Rules& rules, const Search& search);
/// The condition at a point. Where that holds, the sum is positive.
Expr member_at(Rules& rules, const Search& search, const Point& point);

/// Sums inside each other, as one sum over a box whose ends read none of its indices.
struct Total {
  Expr sum = kZero;
  Box box;
  Expr term = kZero;
};
Total total_of(const Exprs& exprs, Expr sum);
/// For two sums over one box: the first is greater by at most what it gains at the points, unless it gains somewhere
/// else.
Expr difference_law(Rules& rules, const Total& first, const Total& second, const std::vector<Point>& points);
/// Unless its term differs at two points whose indices agree modulo the period, a sum is known from the sizes of the
/// classes of such points.
Expr period_law(Rules& rules, const Total& total, int period);

}  // namespace synth::boards
