// Conditions on narrow variables, and their truth in a state.
//
// A fact is "this variable may have this value", and has one bit. A state has one fact for each variable.
#pragma once

#include <unordered_map>

#include "base/bits.hpp"
#include "kernel/rules/expr.hpp"

namespace synth {

/// Where a variable's facts are: side by side in one word, the lowest value first.
struct Slot {
  int word = 0;
  /// Zero for a variable that has no facts.
  Word field = 0;

  [[nodiscard]] Word fact(std::size_t value) const { return Word{1} << (std::countr_zero(field) + value); }
};

class Layout {
 public:
  /// `variables` are narrow. Word 0 is left free, for a stage's number.
  Layout(const Exprs& exprs, std::vector<int> variables);

  [[nodiscard]] int words() const { return words_; }
  [[nodiscard]] const std::vector<int>& variables() const { return variables_; }
  [[nodiscard]] bool holds(int variable) const { return variable < std::ssize(slots_) && slots_[variable].field != 0; }
  [[nodiscard]] const Slot& operator[](int variable) const { return slots_[variable]; }
  [[nodiscard]] const Bits& all_facts() const { return all_; }

 private:
  std::vector<int> variables_;
  std::vector<Slot> slots_;
  int words_ = 1;
  Bits all_;
};

/// A gate's number, or its negative for the negation.
using Gate = std::int32_t;
inline constexpr Gate kTrueGate = 1;
inline constexpr Gate kFalseGate = -1;

class Gates {
 public:
  /// With no operands, an atom: the variable has one of the facts `holds`, and none of `fails`.
  /// Otherwise, at least `least` of the operands hold. Where that is all of them, the first `masked` are atoms in one
  /// word, which hold unless the state has one of the facts `fails`.
  struct Node {
    int variable = 0;
    int word = 0;
    Word holds = 0;
    Word fails = 0;
    int least = 0;
    int masked = 0;
    std::vector<Gate> operands;
    friend bool operator==(const Node&, const Node&) = default;
  };

  Gate atom(int variable, const Slot& slot, Word facts);
  Gate all(std::vector<Gate> operands);
  Gate any(std::vector<Gate> operands);
  Gate at_least(std::vector<Gate> operands, Count least);

  [[nodiscard]] const Node& operator[](Gate gate) const { return nodes_[std::abs(gate)]; }
  [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }
  [[nodiscard]] bool is_atom(Gate gate) const { return std::abs(gate) > kTrueGate && (*this)[gate].operands.empty(); }
  /// The facts under which an atom, or its negation, holds.
  [[nodiscard]] Word facts_of(Gate atom) const { return atom > 0 ? (*this)[atom].holds : (*this)[atom].fails; }
  /// The operands of a conjunction, or else the gate itself.
  [[nodiscard]] std::vector<Gate> conjuncts(Gate gate) const;

 private:
  Gate intern(Node node);

  std::vector<Node> nodes_{2};
  std::unordered_multimap<std::uint64_t, Gate> by_hash_;
};

class Evaluator {
 public:
  /// The arguments must stay as they are until the next call.
  void look_at(const Gates& gates, const Word* facts) {
    gates_ = &gates;
    facts_ = facts;
    ++look_;
    if (std::ssize(known_) < gates.size()) known_.resize(gates.size());
  }

  bool operator()(Gate gate) {
    const Gates::Node& node = (*gates_)[gate];
    const bool holds = (facts_[node.word] & node.fails) == 0 && (node.least == node.masked || counted(std::abs(gate)));
    return holds == (gate > 0);
  }

 private:
  bool counted(Gate gate);

  const Gates* gates_ = nullptr;
  const Word* facts_ = nullptr;
  std::uint64_t look_ = 0;
  std::vector<std::pair<std::uint64_t, bool>> known_;
};

}  // namespace synth
