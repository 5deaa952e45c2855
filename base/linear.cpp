#include "base/linear.hpp"

#include <algorithm>

namespace synth {

Term Term::variable(int index) {
  Term term;
  term.factors_.resize(index + 1);
  term.factors_.back() = 1;
  return term;
}

Rational Term::at(const Values& values) const {
  Rational sum = constant_;
  for (int i = 0; i < width(); ++i) {
    if (factors_[i].sign() != 0) sum = sum + (factors_[i] * values.at(i));
  }
  return sum;
}

Term Term::substituted(int index, const Term& term) const {
  Term result = *this;
  if (index < width()) result.add(term, std::exchange(result.factors_[index], 0));
  return result;
}

Term Term::solved_for(int index) const { return (-1 / factor(index)) * substituted(index, 0); }

Term& Term::add(const Term& term, const Rational& times) {
  if (times.sign() != 0) {
    factors_.resize(std::max(width(), term.width()));
    for (int i = 0; i < term.width(); ++i) {
      if (term.factors_[i].sign() != 0) factors_[i] = factors_[i] + (times * term.factors_[i]);
    }
    constant_ = constant_ + (times * term.constant_);
  }
  trim();
  return *this;
}

void Term::trim() {
  while (!factors_.empty() && factors_.back().sign() == 0) factors_.pop_back();
}

bool contains(const Polyhedron& polyhedron, const Values& values) {
  return std::ranges::all_of(polyhedron,
                             [&](const Constraint& side) { return side.allows(side.term.at(values).sign()); });
}

}  // namespace synth
