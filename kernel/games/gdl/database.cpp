#include "kernel/games/gdl/database.hpp"

#include <fmt/format.h>

#include "base/poll.hpp"
#include "base/random.hpp"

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
      applied_(description.clauses.size()),
      hopeful_(description.needs.size()) {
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

void Database::enter(const std::vector<Ground>& state) {
  forget(Needs::kState);
  for (const Ground atom : state) add(kTrue, terms.arguments(atom));
  derive(Needs::kState);
}

const std::vector<Ground>& Database::next_after(std::array<Ground, 2> moves) {
  forget(Needs::kMoves);
  for (const Ground legal : moves) add(kDoes, terms.arguments(legal));
  derive(Needs::kMoves);
  return atoms(kNext);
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
  const std::vector<Clause>& clauses = description_->clauses;
  for (std::size_t predicate = 0; predicate < hopeful_.size(); ++predicate)
    hopeful_[predicate] = visit && description_->needs[predicate] != Needs::kNothing;
  for (const std::vector<int>& stratum : description_->strata) {
    if (description_->needs[clauses[stratum[0]].predicate] != needs) continue;
    if (!visit && std::ranges::any_of(stratum, [&](int clause) { return clauses[clause].tangled; })) {
      untangle(stratum);
    } else {
      saturate(stratum, visit);
    }
  }
}

void Database::saturate(const std::vector<int>& stratum, const Visit& visit) {
  for (bool more = true; std::exchange(more, false);) {
    for (const int clause : stratum) more = apply(clause, visit) || more;
  }
}

/// Lists the instances that might apply, were the stratum's own negations true, and then settles their atoms in order.
void Database::untangle(const std::vector<int>& stratum) {
  std::set<int> own;
  for (const int clause : stratum) own.insert(description_->clauses[clause].predicate);
  for (const int predicate : own) hopeful_[predicate] = true;
  GroundRules instances;
  saturate(stratum, [&](const Clause& clause, const Binding& binding) {
    add_instance(instances, terms, clause, binding, [&](int predicate) { return own.contains(predicate); });
  });
  const std::set<Ground> holding = settled_atoms(*description_, terms, instances);
  for (const int predicate : own) {
    hopeful_[predicate] = false;
    for (const Ground atom : std::exchange(atoms_[predicate], {})) {
      positions_[atom] = 0;
      if (holding.contains(atom)) add(predicate, atom);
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

bool Database::passes(const Condition& test, const Binding& binding) {
  if (test.distinct)
    return (terms.make(test.atom.arguments[0], binding) == terms.make(test.atom.arguments[1], binding)) == test.negated;
  return hopeful_[test.predicate] || !holds(terms.find(test.atom, binding));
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
    if (is_test(condition) ? passes(condition, binding) : is_due(terms.find(condition.atom, binding)))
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

}  // namespace synth::gdl
