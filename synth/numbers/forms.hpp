// Linear forms in a sample's coordinates, and the tests of them that formulas are made of.
#pragma once

#include <vector>

#include "synth/numbers/sample.hpp"

namespace synth {

/// A sum of multiples of the coordinates, or its remainder.
struct LinearForm {
  Coordinates factors;
  /// 0 where there is no remainder.
  Count modulus = 0;

  [[nodiscard]] Count at(const Coordinates& point) const;
};

/// A form has a value, or is at most that.
struct FormTest {
  LinearForm form;
  bool equality = true;
  Count value = 0;
  bool negated = false;

  [[nodiscard]] bool holds_for(Count total) const { return (equality ? total == value : total <= value) != negated; }
};

/// The test in the variables themselves, with whole factors.
Expr expr_of_test(Exprs& exprs, const std::vector<Scale>& scales, const FormTest& test);

/// Those with no common divisor whose first factor is positive, the simplest first.
std::vector<Coordinates> directions_in(std::size_t dimensions, Count largest);

}  // namespace synth
