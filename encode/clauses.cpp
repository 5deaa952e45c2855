#include "encode/clauses.hpp"

#include <algorithm>

#include "base/budget.hpp"

namespace synth {

void Clausifier::require(Lit lit) {
  std::vector<bool> done(circuit_.size());
  for (Lits todo = {lit}; !todo.empty();) {
    const Lit next = todo.back();
    todo.pop_back();
    const auto operands = circuit_.operands(node_of(next));
    if (operands.empty()) {
      require_any({&next, 1});
    } else if (negated(next)) {
      require_any(negations({operands.begin(), operands.end()}));
    } else if (!done[node_of(next)]) {
      done[node_of(next)] = true;
      todo.insert(todo.end(), operands.rbegin(), operands.rend());
    }
  }
}

void Clausifier::require_any(std::span<const Lit> lits) {
  if (std::ranges::count(lits, Lit::kTrue) > 0) return;
  clause_.clear();
  for (const Lit lit : lits) {
    if (lit != Lit::kFalse) clause_.push_back(use(lit));
  }
  if (clause_.empty()) {
    // No format allows the empty clause.
    clause_ = {++variables_};
    sink_.add_clause(clause_);
    clause_ = {-variables_};
  }
  sink_.add_clause(clause_);
  define_used();
}

int Clausifier::use(Lit lit) {
  const int node = node_of(lit);
  if (node >= std::ssize(variable_)) {
    variable_.resize(circuit_.size());
    used_.resize(circuit_.size());
  }
  if (variable_[node] == 0) variable_[node] = ++variables_;
  const std::uint8_t sense = negated(lit) ? 2 : 1;
  if ((used_[node] & sense) == 0 && !circuit_.operands(node).empty()) undefined_.push_back(lit);
  used_[node] |= sense;
  return find(lit);
}

void Clausifier::define_used() {
  for (poll(); !undefined_.empty(); poll()) {
    const Lit gate = undefined_.back();
    undefined_.pop_back();
    clause_ = {-find(gate)};
    for (const Lit operand : circuit_.operands(node_of(gate))) {
      clause_.push_back(use(negated(gate) ? ~operand : operand));
      if (negated(gate)) continue;
      sink_.add_clause(clause_);
      clause_.pop_back();
    }
    if (negated(gate)) sink_.add_clause(clause_);
  }
}

}  // namespace synth
