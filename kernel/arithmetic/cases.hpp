// A condition by cases on the variables that have few values, and cases that are the same but for their names.
#pragma once

#include "kernel/rules/expr.hpp"

namespace synth {

/// Variables, each with the term that takes its place.
using Replacements = std::vector<std::pair<int, Expr>>;
/// From a list or a map of such pairs.
template <class Pairs = Replacements>
Substitution substitution_of(Exprs& exprs, const Pairs& replacements) {
  Substitution substitution(exprs);
  for (const auto& [variable, term] : replacements) substitution.bind(variable, term);
  return substitution;
}

/// Every way to give values to some of the variables: to each in turn, where the ways then stay few.
std::vector<Replacements> few_cases(Exprs& exprs, const std::vector<int>& variables);

/// The permutations of the variables that leave each condition as it is written, where the variables are few enough to
/// try. Each takes a variable to one of the same range, so any condition has a point exactly where its image has one.
std::vector<Replacements> symmetries_of(Exprs& exprs, const std::vector<Expr>& conditions,
                                        const std::vector<int>& variables);

}  // namespace synth
