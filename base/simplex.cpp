#include "base/simplex.hpp"

#include "base/budget.hpp"

namespace synth {

Simplex::Simplex(int columns, const std::vector<Term>& terms)
    : values_(columns + terms.size()), bounds_(values_.size()) {
  for (int column = 0; column < columns; ++column) column_variables_.push_back(column);
  for (const Term& term : terms) {
    row_variables_.push_back(columns + static_cast<int>(rows_.size()));
    rows_.emplace_back(term.factors()).resize(columns);
  }
}

void Simplex::add_bound(int variable, bool upper, const Bound& bound) {
  std::optional<Bound>& old = bounds_[variable][upper ? 1 : 0];
  history_.emplace_back(variable, upper, old);
  if (!old || (upper ? *bound.limit < *old->limit : *bound.limit > *old->limit)) old = bound;
}

void Simplex::drop_bound() {
  const auto& [variable, upper, old] = history_.back();
  bounds_[variable][upper ? 1 : 0] = old;
  history_.pop_back();
}

bool Simplex::is_in_force(int variable, int tag) const {
  const auto& [lower, upper] = bounds_[variable];
  return (lower && lower->tag == tag) || (upper && upper->tag == tag);
}

std::optional<int> Simplex::broken(int variable) const {
  const auto& [lower, upper] = bounds_[variable];
  if (lower && values_[variable] < *lower->limit) return 0;
  return upper && values_[variable] > *upper->limit ? std::optional(1) : std::nullopt;
}

void Simplex::move_column(std::size_t column, const Nudged& to) {
  Nudged change = to;
  change.add(std::exchange(values_[column_variables_[column]], to), -1);
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    if (rows_[row][column].sign() != 0) values_[row_variables_[row]].add(change, rows_[row][column]);
  }
}

void Simplex::pivot(std::size_t row, std::size_t column) {
  Values& solved = rows_[row];
  const Rational scale = -1 / std::exchange(solved[column], -1);
  for (Rational& factor : solved) factor = factor * scale;
  for (Values& other : rows_) {
    if (&other == &solved || other[column].sign() == 0) continue;
    const Rational times = std::exchange(other[column], 0);
    for (std::size_t i = 0; i < solved.size(); ++i) {
      if (solved[i].sign() != 0) other[i] = other[i] + (times * solved[i]);
    }
  }
  std::swap(row_variables_[row], column_variables_[column]);
}

/// Always the lowest variable that will do, so that it cannot cycle (Bland's rule).
std::optional<std::vector<int>> Simplex::conflict() {
  for (const auto& [lower, upper] : bounds_) {
    if (lower && upper && *lower->limit > *upper->limit) return std::vector{lower->tag, upper->tag};
  }
  for (std::size_t column = 0; column < column_variables_.size(); ++column) {
    if (const auto side = broken(column_variables_[column]))
      move_column(column, *bounds_[column_variables_[column]][*side]->limit);
  }
  for (;; poll()) {
    std::optional<std::size_t> row;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      if ((!row || row_variables_[i] < row_variables_[*row]) && broken(row_variables_[i])) row = i;
    }
    if (!row) return std::nullopt;
    const int side = broken(row_variables_[*row]).value();
    const Bound& wanted = bounds_[row_variables_[*row]][side].value();
    std::vector<int> tags = {wanted.tag};
    std::optional<std::size_t> free;
    for (std::size_t column = 0; column < column_variables_.size(); ++column) {
      const int sign = rows_[*row][column].sign();
      const auto& stop = bounds_[column_variables_[column]][sign > 0 ? 1 - side : side];
      if (sign == 0) continue;
      if (stop && *stop->limit == values_[column_variables_[column]]) {
        tags.push_back(stop->tag);
      } else if (!free || column_variables_[column] < column_variables_[*free]) {
        free = column;
      }
    }
    if (!free) return tags;
    Nudged to = values_[column_variables_[*free]];
    to.add(*wanted.limit, 1 / rows_[*row][*free]);
    to.add(values_[row_variables_[*row]], -1 / rows_[*row][*free]);
    move_column(*free, to);
    pivot(*row, *free);
  }
}

}  // namespace synth
