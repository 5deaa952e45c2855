// What a proof read. Given a condition that holds in a state, it bars enough facts that the state lacks for the
// condition to hold surely on all the states without them.
#pragma once

#include "synth/compiler/stage.hpp"

namespace synth {

class Reasons {
 public:
  /// `barred` may only grow until the next call.
  void look_at(const Stage& stage, const Word* state, Word* barred) {
    gates_ = &stage.gates;
    barred_ = barred;
    truth_.look_at(stage.gates, state);
    ++look_;
    if (std::ssize(justified_) < gates_->size()) justified_.resize(gates_->size());
  }

  bool holds(Gate gate) { return truth_(gate); }

  void justify(Gate gate) {
    const Gates::Node& node = (*gates_)[gate];
    if (node.operands.empty()) {
      barred_[node.word] |= gate > 0 ? node.fails : node.holds;
    } else if (std::exchange(justified_[std::abs(gate)], look_) != look_) {
      justify_count(node, gate > 0);
    }
  }

  /// Of the branches from `first` on, that one is taken, unless an earlier one wins for `winner`.
  void justify_branch(const Branch* first, const Branch& taken, Side winner) {
    for (const Branch* earlier = first; earlier != &taken; ++earlier) {
      if (earlier->end != win_of(winner)) justify(-earlier->when);
    }
    justify(taken.when);
  }

  /// The branch leads to one stage, and to none of the facts `after`.
  void pull_back(const Branch& branch, std::span<const Word> after) {
    kept_.assign(after.begin(), after.end());
    for (const Effects* part = &branch.effects; part != nullptr; part = part->common.get()) {
      for (const Effects::Change& change : part->changes) kept_[change.word] &= change.kept;
    }
    for (std::size_t i = 1; i < after.size(); ++i) barred_[i] |= kept_[i];
    for (const Effects* part = &branch.effects; part != nullptr; part = part->common.get()) {
      for (const auto& [when, fact] : part->conditional) {
        if (((after[fact / kWordBits] >> (fact % kWordBits)) & 1) != 0) justify(-when);
      }
    }
    for (const auto& open : branch.open_values)
      justify(std::ranges::find_if(open.second, [&](const auto& one) { return holds(one.first); })->first);
  }

 private:
  [[nodiscard]] bool is_justified(Gate gate) const {
    const Gates::Node& node = (*gates_)[gate];
    return node.operands.empty() ? (gates_->facts_of(-gate) & ~barred_[node.word]) == 0
                                 : justified_[std::abs(gate)] == look_;
  }

  /// Takes the operands that cost nothing first.
  void justify_count(const Gates::Node& node, bool holding) {
    const int sign = holding ? 1 : -1;
    auto wanted = holding ? node.least : std::ssize(node.operands) - node.least + 1;
    if (wanted == std::ssize(node.operands)) {
      for (const Gate operand : node.operands) justify(sign * operand);
      return;
    }
    std::vector<Gate>& costly = costly_;
    const std::size_t first = costly.size();
    for (auto operand = node.operands.begin(); operand != node.operands.end() && wanted > 0; ++operand) {
      if (!holds(sign * *operand)) continue;
      if (is_justified(sign * *operand)) {
        --wanted;
      } else {
        costly.push_back(sign * *operand);
      }
    }
    for (std::size_t i = first; wanted > 0; --wanted) justify(costly[i++]);
    costly.resize(first);
  }

  const Gates* gates_ = nullptr;
  Word* barred_ = nullptr;
  Evaluator truth_;
  std::uint64_t look_ = 0;
  std::vector<std::uint64_t> justified_;
  std::vector<Gate> costly_;
  std::vector<Word> kept_;
};

}  // namespace synth
