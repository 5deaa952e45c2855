// Rules with no variables, and the order in which their atoms are settled.
#pragma once

#include <set>

#include "kernel/games/gdl/reader.hpp"

namespace synth::gdl {

/// An instance of a clause, without the conditions that are known to hold.
struct GroundRule {
  std::vector<Ground> positive;
  std::vector<Ground> negative;
  int line = 0;
};

/// By the atom that they conclude.
using GroundRules = std::unordered_map<Ground, std::vector<GroundRule>>;

/// Keeps the conditions whose predicates are still open.
void add_instance(GroundRules& rules, Terms& terms, const Clause& clause, const Binding& binding,
                  const std::function<bool(int)>& is_open);

/// The atoms that have rules, in groups that depend on each other. A group needs only itself and earlier ones, and
/// negates only earlier ones. Throws `InputError` where an atom depends on its own negation.
std::vector<std::vector<Ground>> ground_strata(const Description& description, const Terms& terms,
                                               const GroundRules& rules);

/// The atoms that follow from the rules alone. Throws as `ground_strata` does.
std::set<Ground> settled_atoms(const Description& description, const Terms& terms, const GroundRules& rules);

}  // namespace synth::gdl
