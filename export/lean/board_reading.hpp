// Expressions of compiled rules with arrays of open size, as Lean terms.
#pragma once

#include <map>

#include "export/lean/board_terms.hpp"
#include "kernel/rules/rules.hpp"

namespace synth::lean_boards {

/// The form of a term depends on the expression alone, and never on what its variables stand for. So it is the rules'
/// text with those put in. Throws `InputError` for real numbers, multisets and functions such as `gcd`.
class Reading {
 public:
  Reading(Rules& rules, Terms& terms) : rules_(&rules), terms_(&terms) {}

  void bind(int variable, TermId value);
  /// Binds a variable of the rules to a new one.
  TermId declare(int variable, std::string name = "");
  [[nodiscard]] TermId operator[](int variable) const { return values_.at(variable); }
  /// The reading in which each variable has the value that its term has in this one.
  Reading after(const std::vector<std::pair<int, Expr>>& updates);

  /// From now on a symbol goes by a name, which is noted there under its number.
  void name_symbols(std::map<Count, std::string>& symbols) { symbols_ = &symbols; }

  TermId claim(Expr condition);
  /// Rounded down.
  TermId number(Expr expr);
  /// A multiple that is always whole.
  TermId multiple(Expr expr) { return fraction(expr).above; }
  /// Says that the variable, or each entry of it, is in its range.
  TermId in_range(int variable);
  /// Lean's type for the variable.
  [[nodiscard]] std::string type_of(int variable) const;

 private:
  struct Fraction {
    TermId above = 0;
    Rational below = 1;
  };

  [[nodiscard]] bool holds_props(int variable) const;
  /// Whether Lean has it as a `Prop` to begin with.
  [[nodiscard]] bool is_claim(Expr expr) const;
  TermId new_claim(Expr condition);
  TermId denial(Expr condition);
  TermId entry(Expr expr);
  TermId equation(Expr left, Expr right);
  TermId spelt(TermId value, const Labels& labels);
  TermId value_of(int variable, Expr value, std::size_t axis);
  TermId quantified(Form form, Expr sum);
  TermId lambda_of(Expr sum, const std::function<TermId(Reading&, TermId)>& body);

  Fraction fraction(Expr expr);
  Fraction new_fraction(Expr expr);
  Fraction total(std::vector<Expr> parts);
  Fraction scaled(const Rational& factor, Expr expr);
  Fraction selection(const std::vector<Expr>& parts);
  /// The least that makes them all whole, and one of them times that.
  Rational common_below(const std::vector<Expr>& parts);
  TermId over(Expr expr, const Rational& below);
  std::vector<TermId> alike(const std::vector<Expr>& parts);

  Rules* rules_;
  Terms* terms_;
  std::map<Count, std::string>* symbols_ = nullptr;
  std::map<int, TermId> values_;
  std::map<Expr, TermId> claims_;
  std::map<Expr, Fraction> fractions_;
};

}  // namespace synth::lean_boards
