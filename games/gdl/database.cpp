#include "games/gdl/database.hpp"

#include <fmt/format.h>

#include "base/budget.hpp"

namespace synth::gdl {
namespace {

bool is_test(const Condition& condition) { return condition.negated || condition.distinct; }

std::uint64_t key_of(const Condition& condition, const Binding& binding) {
  std::uint64_t key = 0;
  for (const int variable : condition.bound) key = scramble(key + binding[variable] + 1);
  return key;
}

}  // namespace

Database::Database(const Description& description)
    : terms(description.terms),
      description_(&description),
      atoms_(description.needs.size()),
      applied_(description.clauses.size()) {
  for (const Clause& clause : description.clauses) progress_.emplace_back(clause.body.size());
  derive(Needs::kNothing);
}

void Database::add(int predicate, Ground atom) {
  if (holds(atom)) return;
  positions_.resize(terms.size());
  atoms_[predicate].push_back(atom);
  positions_[atom] = atoms_[predicate].size();
}

void Database::add(Keyword keyword, std::span<const Ground> arguments) {
  add(int{keyword}, terms.make(joined<int>({keyword}, {arguments.begin(), arguments.end()})));
}

void Database::forget(Needs needs) {
  for (std::size_t predicate = 0; predicate < atoms_.size(); ++predicate) {
    if (description_->needs[predicate] < needs) continue;
    for (const Ground atom : atoms_[predicate]) positions_[atom] = 0;
    atoms_[predicate].clear();
  }
  for (std::size_t index = 0; index < progress_.size(); ++index) {
    const Clause& clause = description_->clauses[index];
    if (description_->needs[clause.predicate] < needs) continue;
    applied_[index] = false;
    for (std::size_t i = 0; i < clause.body.size(); ++i) {
      progress_[index][i].seen = 0;
      if (!is_test(clause.body[i]) && description_->needs[clause.body[i].predicate] >= needs) progress_[index][i] = {};
    }
  }
}

void Database::derive(Needs needs, const Visit& visit) {
  for (const std::vector<int>& stratum : description_->strata) {
    for (bool more = description_->needs[description_->clauses[stratum[0]].predicate] == needs;
         std::exchange(more, false);) {
      for (const int clause : stratum) more = apply(clause, visit) || more;
    }
  }
}

/// Each instance is met once: with the first of its conditions whose atom is new. Returns whether any atom was.
bool Database::apply(int clause, const Visit& visit) {
  const std::vector<Condition>& body = description_->clauses[clause].body;
  std::vector<Progress>& progress = progress_[clause];
  Binding binding(description_->clauses[clause].variables, kUnbound);
  for (std::size_t i = 0; i < body.size(); ++i) {
    progress[i].from = 0;
    progress[i].to = is_test(body[i]) ? 0 : atoms_[body[i].predicate].size();
  }
  bool any_new = !applied_[clause];
  applied_[clause] = true;
  if (any_new) join(clause, 0, binding, visit);
  for (const bool done = any_new; Progress& one : progress) {
    const std::size_t end = one.to;
    if (!done && one.seen < end) {
      any_new = true;
      one.from = one.seen;
      join(clause, 0, binding, visit);
    }
    one.from = 0;
    one.to = std::exchange(one.seen, end);
  }
  return any_new;
}

bool Database::passes(const Condition& test, const Binding& binding, bool hopeful) {
  if (test.distinct)
    return (terms.make(test.atom.arguments[0], binding) == terms.make(test.atom.arguments[1], binding)) == test.negated;
  return (hopeful && description_->needs[test.predicate] != Needs::kNothing) || !holds(terms.find(test.atom, binding));
}

const std::vector<Ground>& Database::candidates(const Condition& condition, Progress& progress,
                                                const Binding& binding) {
  constexpr std::size_t kFewAtoms = 12;
  const std::vector<Ground>& all = atoms_[condition.predicate];
  if (condition.bound.empty() || all.size() <= kFewAtoms) return all;
  for (; progress.indexed < all.size(); ++progress.indexed) {
    Binding own(binding.size(), kUnbound);
    if (terms.match(condition.atom, all[progress.indexed], own))
      progress.index[key_of(condition, own)].push_back(all[progress.indexed]);
  }
  return progress.index[key_of(condition, binding)];
}

void Database::join(int clause, std::size_t at, Binding& binding, const Visit& visit) {
  const Clause& rule = description_->clauses[clause];
  poll();
  if (++work > most_work)
    throw InputError(fmt::format("line {}: grounding the rules passes the limit of {} steps", rule.line, most_work));
  if (at == rule.body.size()) {
    add(rule.predicate, terms.make(rule.head, binding));
    if (visit) visit(rule, binding);
    return;
  }
  const Condition& condition = rule.body[at];
  Progress& progress = progress_[clause][at];
  const auto is_due = [&](Ground atom) {
    return holds(atom) && positions_[atom] > progress.from && positions_[atom] <= progress.to;
  };
  if (condition.fresh.empty()) {
    if (is_test(condition) ? passes(condition, binding, visit != nullptr) : is_due(terms.find(condition.atom, binding)))
      join(clause, at + 1, binding, visit);
    return;
  }
  const std::vector<Ground>& listed = candidates(condition, progress, binding);
  // The list may grow on the way.
  for (std::size_t i = 0; i < listed.size() && positions_[listed[i]] <= progress.to; ++i, ++work) {
    if (is_due(listed[i]) && terms.match(condition.atom, listed[i], binding)) join(clause, at + 1, binding, visit);
    for (const int variable : condition.fresh) binding[variable] = kUnbound;
  }
}

Grounding::Grounding(const Description& description) : possible(description) {
  constexpr Count kMostRules = 5'000'000;
  Count instances = 0;
  const Database::Visit keep = [&](const Clause& clause, const Binding& binding) {
    if (++instances > kMostRules)
      throw InputError(fmt::format("line {}: grounding passes the limit of {} rules", clause.line, kMostRules));
    GroundRule& rule = rules[possible.terms.make(clause.head, binding)].emplace_back();
    for (const Condition& condition : clause.body) {
      if (!condition.distinct && description.needs[condition.predicate] != Needs::kNothing)
        (condition.negated ? rule.negative : rule.positive).push_back(possible.terms.make(condition.atom, binding));
    }
  };
  const auto copy = [&](Keyword from, Keyword to) {
    for (const Ground atom : possible.atoms(from)) possible.add(to, possible.terms.arguments(atom));
  };
  copy(kInit, kTrue);
  for (std::size_t before = 0; before == 0 || before <= possible.atoms(kTrue).size();) {
    before = possible.atoms(kTrue).size() + 1;
    possible.derive(Needs::kState, keep);
    copy(kLegal, kDoes);
    possible.derive(Needs::kMoves, keep);
    copy(kNext, kTrue);
  }
}

}  // namespace synth::gdl
