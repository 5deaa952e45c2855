// The facts of a `Board` in outlines.lean: for each variable in turn, each of its values.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "export/lean/plans.hpp"

namespace synth {

class FactList {
 public:
  /// The plans must outlive it. A variable with no values listed has the value 0.
  FactList(const LeanPlans& plans, const std::map<int, std::set<Rational>>& values);

  [[nodiscard]] int size() const { return size_; }
  /// The number of each fact about a variable.
  [[nodiscard]] const std::map<Rational, int>& about(int variable) const { return numbers_.at(variable); }
  /// Whether Lean's checkers are fast enough on so many values of a variable.
  [[nodiscard]] bool are_few() const;

  /// Defines `plans`, `stateAt` and `board`, and proves `described`.
  [[nodiscard]] std::string definitions() const;
  /// Some value for each variable.
  [[nodiscard]] std::string some_values() const;

 private:
  const LeanPlans& plans_;
  std::map<int, std::map<Rational, int>> numbers_;
  int size_ = 0;
};

}  // namespace synth
