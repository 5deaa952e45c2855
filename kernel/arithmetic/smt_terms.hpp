// Expressions as the terms of SMT-LIB, and back.
#pragma once

#include <functional>
#include <map>

#include "base/sexpr.hpp"
#include "kernel/rules/expr.hpp"

namespace synth {

struct SortedTerm {
  Expr expr;
  bool is_truth;
};
using TermNames = std::map<std::string, SortedTerm>;

/// Reads a term with no quantifier. Throws `InputError`, naming the source and the line.
SortedTerm read_exact_term(Exprs& exprs, const Sexpr& term, const TermNames& names, const std::string& source);
/// The same, for names that `smt_name` made. Stored conditions also have them as the user did, with bars or without.
SortedTerm read_term(Exprs& exprs, const Sexpr& term, const TermNames& names, const std::string& source);

/// A user's name, in bars where it needs them. Bars don't free a name that a theory owns, so that gets a `!` after it.
std::string smt_name(const std::string& name);
/// For a logic of reals alone, or with `point` for one that has integers too.
std::string smt_number(const Rational& value, bool point = false);

class SmtPrinter {
 public:
  /// `name` gives the text for a variable, or for a node that is bound by a `let`, and otherwise nothing.
  /// With `reals_only`, every number is a real.
  SmtPrinter(Exprs& exprs, std::function<std::string(Expr)> name, bool reals_only = false)
      : exprs_(exprs), name_(std::move(name)), reals_only_(reals_only) {}

  std::string truth(Expr expr);
  /// In its own sort, whether it has a name or not.
  std::string definition(Expr expr);

 private:
  [[nodiscard]] bool is_int(Expr expr) const { return !reals_only_ && exprs_.range(expr).whole; }
  std::string own(Expr expr);
  std::string number(Expr expr, bool as_int);
  std::string list(std::string_view function, std::span<const Expr> operands, bool as_int);

  Exprs& exprs_;
  std::function<std::string(Expr)> name_;
  bool reals_only_;
};

constexpr bool is_logical(Op op) { return op >= Op::kNot && op <= Op::kAtMost; }

}  // namespace synth
