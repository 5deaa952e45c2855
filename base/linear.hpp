// Linear terms and constraints over the rationals. Variables are numbered from 0.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/lists.hpp"
#include "base/rational.hpp"

namespace synth {

class Term {
 public:
  Term() = default;
  // NOLINTBEGIN(google-explicit-constructor): constants are terms
  Term(Rational constant) : constant_(std::move(constant)) {}
  Term(int constant) : constant_(constant) {}
  // NOLINTEND(google-explicit-constructor)
  static Term variable(int index);

  [[nodiscard]] const Rational& constant() const { return constant_; }
  [[nodiscard]] Rational factor(int index) const { return index < width() ? factors_[index] : 0; }
  /// Up to the last that is not zero.
  [[nodiscard]] const std::vector<Rational>& factors() const { return factors_; }
  [[nodiscard]] int width() const { return static_cast<int>(factors_.size()); }

  [[nodiscard]] Rational at(const Values& values) const;
  [[nodiscard]] Term substituted(int index, const Term& term) const;
  /// The term that a variable equals where this one is zero.
  [[nodiscard]] Term solved_for(int index) const;

  /// Adds `times` times `term`.
  Term& add(const Term& term, const Rational& times);
  friend Term operator+(Term a, const Term& b) { return std::move(a.add(b, 1)); }
  friend Term operator-(Term a, const Term& b) { return std::move(a.add(b, -1)); }
  friend Term operator*(const Rational& times, const Term& term) { return std::move(Term().add(term, times)); }
  friend auto operator<=>(const Term&, const Term&) = default;

 private:
  void trim();

  std::vector<Rational> factors_;
  Rational constant_;
};

enum class Relation : std::uint8_t { kEqual, kLess, kAtMost };

/// `term` is in `relation` to zero.
struct Constraint {
  Term term;
  Relation relation = Relation::kEqual;

  [[nodiscard]] bool allows(int sign) const {
    return sign == 0 ? relation != Relation::kLess : sign < 0 && relation != Relation::kEqual;
  }
  friend auto operator<=>(const Constraint&, const Constraint&) = default;
};

inline Constraint equal(const Term& a, const Term& b) { return {a - b, Relation::kEqual}; }
inline Constraint less(const Term& a, const Term& b) { return {a - b, Relation::kLess}; }
inline Constraint at_most(const Term& a, const Term& b) { return {a - b, Relation::kAtMost}; }

/// A conjunction.
using Polyhedron = std::vector<Constraint>;

bool contains(const Polyhedron& polyhedron, const Values& values);

}  // namespace synth
