// The updates of an exit, indexed by the picks that they answer to. `a[i] = v` updates every entry of the array, each
// under a test of `i`, and a move should pay only for the entries whose tests it passes.
#pragma once

#include <map>

#include "kernel/rules/expr.hpp"

namespace synth {

class UpdateIndex {
 public:
  /// The graph must outlive it.
  explicit UpdateIndex(const Exprs& exprs) : exprs_(exprs) {}

  void add(int variable, Expr value);
  /// The new values under the substitution. A variable that is left out keeps its value.
  [[nodiscard]] std::map<int, Expr> under(Substitution& picks) const;

 private:
  using Update = std::pair<int, Expr>;

  /// A test compares an offset with a constant.
  [[nodiscard]] bool is_test(Expr expr) const;
  /// Tests of which one must hold for `value` to differ from `old`. None where it has no such form.
  [[nodiscard]] std::vector<Expr> tests_in(Expr value, Expr old) const;

  const Exprs& exprs_;
  std::vector<Update> untested_;
  /// By offset, and then by constant.
  std::map<Expr, std::multimap<Expr, Update>> tested_;
};

}  // namespace synth
