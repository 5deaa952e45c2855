#include "encode/circuit.hpp"

#include <algorithm>

#include "base/budget.hpp"

namespace synth {

Lits negations(Lits lits) {
  for (Lit& lit : lits) lit = ~lit;
  return lits;
}

Lit Circuit::input() {
  poll();
  starts_.push_back(operands_.size());
  return static_cast<Lit>(size() - 1);
}

Lit Circuit::all(Lits operands) {
  std::erase(operands, Lit::kTrue);
  std::ranges::sort(operands, {}, [](Lit lit) { return std::pair(node_of(lit), lit); });
  operands.erase(std::unique(operands.begin(), operands.end()), operands.end());
  if (operands.empty()) return Lit::kTrue;
  if (operands[0] == Lit::kFalse || std::ranges::adjacent_find(operands, {}, node_of) != operands.end())
    return Lit::kFalse;
  if (operands.size() == 1) return operands[0];
  operands_.insert(operands_.end(), operands.begin(), operands.end());
  return input();
}

void Valuation::propagate() {
  for (int node = 2; node < circuit_.size(); ++node) {
    const auto operands = circuit_.operands(node);
    if (!operands.empty()) values_[node] = std::ranges::all_of(operands, [&](Lit lit) { return holds(lit); }) ? 1 : 0;
  }
}

std::vector<bool> Valuation::justify(Lits goals) const {
  std::vector<bool> needed(circuit_.size());
  while (!goals.empty()) {
    const int node = node_of(goals.back());
    goals.pop_back();
    if (needed[node]) continue;
    needed[node] = true;
    const auto operands = circuit_.operands(node);
    if (values_[node] != 0) {
      goals.insert(goals.end(), operands.begin(), operands.end());
    } else if (!operands.empty()) {
      // One false operand suffices: one that is needed anyway, or else the newest, which is the move's before a fact's.
      goals.push_back(std::ranges::max(operands, {}, [&](Lit lit) {
        return std::tuple(!holds(lit), static_cast<bool>(needed[node_of(lit)]), node_of(lit));
      }));
    }
  }
  return needed;
}

}  // namespace synth
