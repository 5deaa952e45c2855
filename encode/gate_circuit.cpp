#include "encode/gate_circuit.hpp"

#include "encode/cardinality.hpp"

namespace synth {

const GateCircuit::Code& GateCircuit::code_of(int variable) {
  const auto [entry, fresh] = codes_.try_emplace(variable);
  Code& code = entry->second;
  if (!fresh) return code;
  const std::size_t values = std::popcount(layout_[variable].field);
  while ((std::size_t{1} << code.bits.size()) < values) code.bits.push_back(circuit_.input());
  for (std::size_t number = 0; number + 1 < values; ++number) {
    Lits digits;
    for (const Lit bit : code.bits) digits.push_back(((number >> digits.size()) & 1) != 0 ? bit : ~bit);
    code.is.push_back(circuit_.all(digits));
  }
  code.is.push_back(~circuit_.any(code.is));
  return code;
}

Lit GateCircuit::operator()(Gate gate) {
  if (gate < 0) return ~(*this)(-gate);
  if (gate == kTrueGate) return Lit::kTrue;
  if (const auto known = made_.find(gate); known != made_.end()) return known->second;
  const Gates::Node& node = gates_[gate];
  Lits operands;
  for (const Gate operand : node.operands) operands.push_back((*this)(operand));
  if (!operands.empty())
    return made_[gate] =
               node.least == std::ssize(operands) ? circuit_.all(operands) : at_least(circuit_, operands, node.least);
  for (std::size_t value = 0; const Lit is : code_of(node.variable).is) {
    if ((node.holds & layout_[node.variable].fact(value++)) != 0) operands.push_back(is);
  }
  return made_[gate] = circuit_.any(operands);
}

}  // namespace synth
