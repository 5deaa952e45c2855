#include "base/linear.hpp"

#include <algorithm>

namespace synth {

Term Term::variable(int index) {
  Term term;
  term.factors_.resize(index + 1);
  term.factors_.back() = 1;
  return term;
}

Rational Term::at(const Values& values, const Rational& scale) const {
  Rational sum = constant_ * scale;
  for (int i = 0; i < width(); ++i) {
    if (factors_[i].sign() != 0) sum = sum + (factors_[i] * values.at(i));
  }
  return sum;
}

Term Term::substituted(std::span<const Term> terms) const {
  Term result = constant_;
  for (int i = 0; i < width(); ++i) result.add(i < std::ssize(terms) ? terms[i] : variable(i), factors_[i]);
  return result;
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
    for (int i = 0; i < term.width(); ++i) factors_[i] = factors_[i] + (times * term.factors_[i]);
    constant_ = constant_ + (times * term.constant_);
  }
  trim();
  return *this;
}

void Term::trim() {
  while (!factors_.empty() && factors_.back().sign() == 0) factors_.pop_back();
}

std::vector<Constraint> Constraint::opposites() const {
  if (relation == Relation::kEqual) return {less(term, 0), less(0, term)};
  return {relation == Relation::kLess ? at_most(0, term) : less(0, term)};
}

void Constraint::normalise() {
  if (term.width() == 0) return;
  const Rational last = relation == Relation::kEqual ? term.factors().back() : term.factors().back().magnitude();
  if (last != 1) term = (1 / last) * term;
}

Values values_at(std::span<const Term> terms, const Values& values) {
  Values result;
  for (const Term& term : terms) result.push_back(term.at(values));
  return result;
}

Polyhedron preimage(const Polyhedron& polyhedron, std::span<const Term> terms) {
  Polyhedron result;
  for (const Constraint& constraint : polyhedron)
    result.push_back({constraint.term.substituted(terms), constraint.relation});
  return result;
}

Region preimage(const Region& region, std::span<const Term> terms) {
  Region result;
  for (const Polyhedron& piece : region) result.push_back(preimage(piece, terms));
  return result;
}

const Polyhedron* piece_at(std::span<const Polyhedron> region, const Values& values) {
  // Whole numbers are much the fastest, so clear the denominators once.
  Rational scale = 1;
  for (const Rational& value : values) scale = scale * (value * scale).denominator();
  Values scaled;
  for (const Rational& value : values) scaled.push_back(value * scale);
  const auto holds = [&](const Constraint& constraint) {
    return constraint.allows(constraint.term.at(scaled, scale).sign());
  };
  const auto found =
      std::ranges::find_if(region, [&](const Polyhedron& piece) { return std::ranges::all_of(piece, holds); });
  return found == region.end() ? nullptr : &*found;
}

Polyhedron in_order(Polyhedron polyhedron) {
  for (Constraint& constraint : polyhedron) constraint.normalise();
  std::ranges::sort(polyhedron, {}, [](const Constraint& c) { return std::tie(c.relation, c.term); });
  polyhedron.erase(std::unique(polyhedron.begin(), polyhedron.end()), polyhedron.end());
  return polyhedron;
}

}  // namespace synth
