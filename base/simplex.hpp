// Bounds on linear terms over the rationals, which can be added and taken back (Dutertre and de Moura).
#pragma once

#include <array>
#include <optional>

#include "base/linear.hpp"

namespace synth {

/// A rational, plus so many times a positive amount that is as small as need be. A strict bound is one nudge inside.
struct Nudged {
  Rational value;
  Rational nudge;

  void add(const Nudged& other, const Rational& times) {
    *this = {value + (times * other.value), nudge + (times * other.nudge)};
  }
  friend auto operator<=>(const Nudged&, const Nudged&) = default;
};

class Simplex {
 public:
  /// The variables are the columns, and then one for each term in them. No term has a constant.
  Simplex(int columns, const std::vector<Term>& terms);

  struct Bound {
    /// It must outlive the bound.
    const Nudged* limit = nullptr;
    int tag = 0;
  };
  void add_bound(int variable, bool upper, const Bound& bound);
  /// Takes back the latest bound.
  void drop_bound();
  /// The tags of some bounds that contradict each other. Where there are none, the values meet all the bounds.
  std::optional<std::vector<int>> conflict();
  [[nodiscard]] std::span<const Nudged> values() const { return values_; }
  /// Whether the bound with that tag is the tightest on its side of the variable.
  [[nodiscard]] bool is_in_force(int variable, int tag) const;

 private:
  /// The bound that the variable's value breaks, if any: 1 for the upper.
  [[nodiscard]] std::optional<int> broken(int variable) const;
  void move_column(std::size_t column, const Nudged& to);
  void pivot(std::size_t row, std::size_t column);

  std::vector<Nudged> values_;
  std::vector<std::array<std::optional<Bound>, 2>> bounds_;
  std::vector<std::tuple<int, bool, std::optional<Bound>>> history_;
  /// Each row's variable is the sum of the columns' variables, with the row's factors.
  std::vector<int> row_variables_;
  std::vector<int> column_variables_;
  std::vector<Values> rows_;
};

}  // namespace synth
