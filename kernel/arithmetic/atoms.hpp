// A linear condition as a circuit of and-gates over bounds on linear terms.
#pragma once

#include "base/linear.hpp"
#include "base/simplex.hpp"
#include "kernel/arithmetic/point.hpp"

namespace synth {

/// A literal is a node's number, or its negative.
class AtomCircuit {
 public:
  /// Each variable is held to its range. Throws `InputError` where the condition is not linear.
  AtomCircuit(Exprs& exprs, Expr condition);

  static constexpr int kTrue = 1;

  /// A gate holds where all its operands do. An atom has none, and says that a direction is at most `most`. Where that
  /// is false, the direction is at least `beyond`.
  struct Node {
    std::vector<int> operands;
    int direction = -1;
    Nudged most;
    Nudged beyond;

    [[nodiscard]] bool is_atom() const { return direction >= 0; }
    [[nodiscard]] const Nudged& bound(bool holds) const { return holds ? most : beyond; }
  };

  std::vector<Node> nodes{2};
  /// All of these must hold.
  std::vector<int> roots;
  /// The columns are the variables, and one for each floor and each choice between numbers.
  std::vector<bool> whole;
  std::map<int, int> column_of;
  /// Terms in the columns, with whole factors that share no divisor. For each, its atoms from the tightest on.
  std::vector<Term> directions;
  std::vector<std::map<Nudged, int>> atoms_of;

 private:
  [[nodiscard]] bool is_whole(const Term& direction) const;
  int gate(std::vector<int> operands);
  /// The direction that is parallel to the term, and its value where the term is zero.
  std::pair<int, Rational> zero_of(Term gap);
  /// The direction is at most the limit, or below it.
  int atom(int direction, const Rational& limit, bool below);
  int at_most(const Term& a, const Term& b);
  int equal(const Term& a, const Term& b);
  int literal(Expr expr);
  Term new_column(bool is_whole);
  Term floor_of(const Term& inner);
  Term term(Expr expr);
  Term new_term(Expr expr);

  Exprs& exprs_;
  std::unordered_map<Expr, int> literals_;
  std::unordered_map<Expr, Term> terms_;
  std::map<Term, Term> floors_;
  std::map<Term, int> direction_numbers_;
};

}  // namespace synth
