#include "kernel/arithmetic/cases.hpp"

#include <algorithm>

namespace synth {

std::vector<Replacements> few_cases(Exprs& exprs, const std::vector<int>& variables) {
  constexpr Count kMostCases = 64;
  std::vector<Replacements> cases(1);
  for (const int variable : variables) {
    const Range range = exprs.variable(variable).range;
    const auto size = range.size(kMostCases / std::ssize(cases));
    if (size.value_or(0) == 0) continue;
    for (const Replacements& earlier : std::exchange(cases, {})) {
      for (int i = 0; i < *size; ++i)
        cases.emplace_back(earlier).emplace_back(variable, exprs.constant(*range.low + i));
    }
  }
  return cases;
}

std::vector<Replacements> symmetries_of(Exprs& exprs, const std::vector<Expr>& conditions,
                                        const std::vector<int>& variables) {
  constexpr std::size_t kMostVariables = 5;
  const auto values_of = [&](int variable) {
    const Range& range = exprs.variable(variable).range;
    return std::tie(range.low, range.high, range.whole);
  };
  std::vector<Replacements> symmetries;
  std::vector<int> images = variables;
  while (variables.size() <= kMostVariables && std::ranges::next_permutation(images).found) {
    if (!std::ranges::equal(variables, images, {}, values_of, values_of)) continue;
    Replacements renaming;
    for (std::size_t i = 0; i < images.size(); ++i) renaming.emplace_back(variables[i], exprs.read(images[i]));
    Substitution renamed = substitution_of(exprs, renaming);
    if (std::ranges::equal(conditions, conditions, {}, std::ref(renamed))) symmetries.push_back(std::move(renaming));
  }
  return symmetries;
}

}  // namespace synth
