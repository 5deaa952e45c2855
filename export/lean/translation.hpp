// Expressions of compiled rules, as Lean terms.
#pragma once

#include <map>

#include "export/lean/phrase.hpp"
#include "kernel/rules/expr.hpp"

namespace synth {

/// What stands for each variable.
using Bindings = std::map<int, Phrase>;

class Translation {
 public:
  Translation(Exprs& exprs, Phrasing& phrasing, Bindings bindings)
      : exprs_(exprs), say_(phrasing), bindings_(std::move(bindings)) {}

  void bind(int variable, Phrase phrase) { bindings_[variable] = std::move(phrase); }
  [[nodiscard]] const Bindings& bindings() const { return bindings_; }
  Phrase operator()(Expr expr);
  Phrase operator()(Expr expr, Sort sort) {
    return sort == Sort::kMultiset ? multiset(expr) : say_.as((*this)(expr), sort);
  }

  /// From now on, a long term that these use more than once gets a name.
  void share_among(std::vector<Expr> exprs);
  /// The `let` lines for the names that are new since the last call.
  std::string take_lets() { return std::exchange(lets_, ""); }

 private:
  Phrase translate(Expr expr);
  Phrase sum(const std::vector<Expr>& terms);
  Phrase rounded_quotient(Expr dividend, Expr divisor);
  Phrase selection(const std::vector<Expr>& parts, Sort least);
  Phrase multiset(Expr expr);
  Phrase function(Op op, const std::vector<Expr>& parts);
  Phrase open_sum(const std::vector<Expr>& parts);

  Exprs& exprs_;
  Phrasing& say_;
  Bindings bindings_;
  std::unordered_map<Expr, Phrase> known_;
  std::unordered_map<Expr, int> uses_;
  std::string lets_;
  int names_ = 0;
};

}  // namespace synth
