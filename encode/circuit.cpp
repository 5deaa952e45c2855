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

}  // namespace synth
