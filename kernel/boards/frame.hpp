// Terms in a later state of play, as terms in an earlier one.
#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "kernel/games/open_arrays/terms.hpp"

namespace synth::boards {

/// Puts terms in place of variables, all at once. Unlike `Substitution`, it also replaces arrays of open size, and it
/// renames the variable of each sum that it enters, so that no term is captured.
class Frame {
 public:
  explicit Frame(Rules& rules) : rules_(&rules) {}

  /// An array's value is its entry, as a term in the array's own indices.
  void bind(int variable, Expr value);
  /// The frame in which each variable has the value that its term has in this one.
  Frame after(const std::vector<std::pair<int, Expr>>& updates);
  Expr operator()(Expr expr);

 private:
  Expr rebuilt(Expr expr);
  Expr rebuilt_entry(Expr entry);
  Expr rebuilt_sum(Expr sum);

  Rules* rules_;
  std::map<int, Expr> values_;
  std::unordered_map<Expr, Expr> images_;
};

/// The term, with these values for these variables.
Expr with_values(Rules& rules, Expr term, const std::vector<int>& variables, const std::vector<Expr>& values);
/// A new variable for any whole number.
int new_index(Exprs& exprs, const std::string& name);
std::vector<Expr> reads_of(const Exprs& exprs, const std::vector<int>& variables);

Expr entry_of(Exprs& exprs, int array, const std::vector<Expr>& indices);
/// The sum of the term over the box. An end may read the indices before its own.
Expr sum_over(Exprs& exprs, const Box& box, Expr term);

}  // namespace synth::boards
