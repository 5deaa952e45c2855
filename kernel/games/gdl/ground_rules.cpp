#include "kernel/games/gdl/ground_rules.hpp"

#include <numeric>

#include "base/components.hpp"
#include "base/poll.hpp"

namespace synth::gdl {

void add_instance(GroundRules& rules, Terms& terms, const Clause& clause, const Binding& binding,
                  const std::function<bool(int)>& is_open) {
  GroundRule& rule = rules[terms.make(clause.head, binding)].emplace_back(GroundRule{.line = clause.line});
  for (const Condition& condition : clause.body) {
    if (!condition.distinct && is_open(condition.predicate))
      (condition.negated ? rule.negative : rule.positive).push_back(terms.make(condition.atom, binding));
  }
}

std::vector<std::vector<Ground>> ground_strata(const Description& description, const Terms& terms,
                                               const GroundRules& rules) {
  std::vector<Ground> heads;
  for (const auto& entry : rules) heads.push_back(entry.first);
  std::ranges::sort(heads);
  std::vector<std::vector<int>> uses(heads.size());
  for (std::size_t head = 0; head < heads.size(); ++head) {
    poll();
    for (const GroundRule& rule : rules.at(heads[head])) {
      for (const Ground atom : joined(rule.positive, rule.negative)) {
        if (rules.contains(atom))
          uses[head].push_back(static_cast<int>(std::ranges::lower_bound(heads, atom) - heads.begin()));
      }
    }
  }
  std::vector<int> all(heads.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<std::vector<Ground>> strata = components(uses, all);
  for (std::vector<Ground>& stratum : strata) {
    for (Ground& atom : stratum) atom = heads[atom];
    const std::set<Ground> members(stratum.begin(), stratum.end());
    for (const Ground head : stratum) {
      for (const GroundRule& rule : rules.at(head)) {
        if (std::ranges::any_of(rule.negative, [&](Ground atom) { return members.contains(atom); }))
          throw InputError(description.message(
              rule.line, "by this rule, " + quote(terms.text(head)) + " depends on its own negation"));
      }
    }
  }
  return strata;
}

std::set<Ground> settled_atoms(const Description& description, const Terms& terms, const GroundRules& rules) {
  std::set<Ground> holding;
  const auto holds = [&](Ground atom) { return holding.contains(atom); };
  const auto applies = [&](const GroundRule& rule) {
    return std::ranges::all_of(rule.positive, holds) && std::ranges::none_of(rule.negative, holds);
  };
  for (const std::vector<Ground>& stratum : ground_strata(description, terms, rules)) {
    for (bool more = true; std::exchange(more, false);) {
      poll();
      for (const Ground atom : stratum) {
        if (!holds(atom) && std::ranges::any_of(rules.at(atom), applies)) more = holding.insert(atom).second;
      }
    }
  }
  return holding;
}

}  // namespace synth::gdl
