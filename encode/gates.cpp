#include "encode/gates.hpp"

#include <span>

#include "base/budget.hpp"
#include "base/random.hpp"

namespace synth {

Layout::Layout(const Exprs& exprs, std::vector<int> variables)
    : variables_(std::move(variables)), slots_(exprs.variables()) {
  int used = kWordBits;
  for (const int variable : variables_) {
    const auto values = static_cast<int>(exprs.variable(variable).values.size());
    if (used + values > kWordBits) std::tie(words_, used) = std::pair(words_ + 1, 0);
    slots_[variable] = {words_ - 1, (~Word{0} >> (kWordBits - values)) << used};
    used += values;
  }
  all_ = Bits(words_ * kWordBits);
  for (const int variable : variables_) all_.words()[slots_[variable].word] |= slots_[variable].field;
}

Gate Gates::intern(Node node) {
  std::uint64_t hash = scramble(node.holds) + node.variable + node.least;
  for (const Gate operand : node.operands) hash = scramble((hash << 1) + operand);
  for (auto [entry, end] = by_hash_.equal_range(hash); entry != end; ++entry) {
    if (nodes_[entry->second] == node) return entry->second;
  }
  poll();
  nodes_.push_back(std::move(node));
  return by_hash_.emplace(hash, size() - 1)->second;
}

Gate Gates::atom(int variable, const Slot& slot, Word facts) {
  if ((facts & slot.fact(0)) != 0) return -atom(variable, slot, slot.field & ~facts);
  return facts == 0 ? kFalseGate : intern({variable, slot.word, facts, slot.field & ~facts});
}

std::vector<Gate> Gates::conjuncts(Gate gate) const {
  const Node& node = (*this)[gate];
  return gate > 0 && !is_atom(gate) && node.least == std::ssize(node.operands) ? node.operands : std::vector{gate};
}

Gate Gates::all(std::vector<Gate> operands) {
  constexpr std::size_t kMostFlattened = 256;
  std::vector<Gate> atoms;
  std::vector<Gate> others;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const Gate operand = operands[i];
    const Node& node = (*this)[operand];
    if (operand == kFalseGate) return kFalseGate;
    if (is_atom(operand)) {
      atoms.push_back(operand);
    } else if (operand > 0 && node.least == std::ssize(node.operands) && node.operands.size() <= kMostFlattened) {
      operands.insert(operands.end(), node.operands.begin(), node.operands.end());
    } else {
      others.push_back(operand);
    }
  }
  // One atom for each variable, and those come first, as they are the quickest to test.
  std::ranges::sort(atoms, {}, [&](Gate gate) { return (*this)[gate].variable; });
  std::vector<Gate> kept;
  for (Gate gate : atoms) {
    if (const Node node = (*this)[gate]; !kept.empty() && (*this)[kept.back()].variable == node.variable) {
      gate = atom(node.variable, {node.word, node.holds | node.fails}, facts_of(gate) & facts_of(kept.back()));
      kept.pop_back();
    }
    if (gate == kFalseGate) return kFalseGate;
    kept.push_back(gate);
  }
  std::ranges::sort(others);
  if (std::ranges::any_of(others, [&](Gate gate) { return std::ranges::binary_search(others, -gate); }))
    return kFalseGate;
  std::ranges::unique_copy(others, std::back_inserter(kept));
  if (kept.size() <= 1) return kept.empty() ? kTrueGate : kept[0];
  Node node{.word = (*this)[kept[0]].word, .least = static_cast<int>(kept.size()), .operands = kept};
  for (; node.masked < node.least && is_atom(kept[node.masked]) && (*this)[kept[node.masked]].word == node.word;
       ++node.masked)
    node.fails |= facts_of(-kept[node.masked]);
  return intern(std::move(node));
}

Gate Gates::any(std::vector<Gate> operands) {
  for (Gate& operand : operands) operand = -operand;
  return -all(std::move(operands));
}

Gate Gates::at_least(std::vector<Gate> operands, Count least) {
  least -= static_cast<Count>(std::erase(operands, kTrueGate));
  std::erase(operands, kFalseGate);
  if (least <= 0) return kTrueGate;
  if (least > std::ssize(operands)) return kFalseGate;
  if (least == 1) return any(std::move(operands));
  if (least == std::ssize(operands)) return all(std::move(operands));
  std::ranges::sort(operands);
  return intern({.least = static_cast<int>(least), .operands = std::move(operands)});
}

bool Evaluator::counted(Gate gate) {
  if (known_[gate].first == look_) return known_[gate].second;
  const Gates::Node& node = (*gates_)[gate];
  auto may_fail = std::ssize(node.operands) - node.least;
  for (const Gate operand : std::span(node.operands).subspan(node.masked)) {
    if (!(*this)(operand) && --may_fail < 0) break;
  }
  known_[gate] = {look_, may_fail >= 0};
  return may_fail >= 0;
}

}  // namespace synth
