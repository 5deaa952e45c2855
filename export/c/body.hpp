// The statements of one function in C. A term is computed once, just before it is first needed.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "kernel/rules/expr.hpp"

namespace synth::c {

class Body {
 public:
  /// `variables` has the C for each variable.
  Body(Exprs& exprs, std::map<int, std::string> variables) : exprs_(exprs), variables_(std::move(variables)) {}

  void define(int variable, std::string value) { variables_[variable] = std::move(value); }
  void line(const std::string& statement) { text += std::string(2 * (scopes_.size() + 1), ' ') + statement + '\n'; }
  void open(const std::string& condition);
  void close();

  /// Throws `InputError` for an operation that is not written in C.
  std::string term(Expr expr);
  /// These two note an overflow in the state `s`.
  std::string holds(Expr condition) { return "synth_holds(s, " + term(condition) + ")"; }
  std::string exact(Expr value) { return "synth_exact(s, " + term(value) + ")"; }

  std::string text;

 private:
  std::string computation(Expr expr);

  Exprs& exprs_;
  std::map<int, std::string> variables_;
  std::set<Expr> in_scope_;
  std::vector<Expr> computed_;
  /// For each open block, how many terms were computed before it.
  std::vector<std::size_t> scopes_;
};

std::string constant_text(const Rational& value);

}  // namespace synth::c
