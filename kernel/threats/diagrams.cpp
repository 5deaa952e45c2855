#include "kernel/threats/diagrams.hpp"

#include <algorithm>
#include <optional>

#include "base/poll.hpp"
#include "kernel/sums/alternation.hpp"

namespace synth::threats {
namespace {

Word side_by_side(int high, int low) { return (static_cast<Word>(high) << (kWordBits / 2)) | static_cast<Word>(low); }

bool operation_holds(Op op, const Rational& a, const Rational& b) {
  if (op == Op::kEqual) return a == b;
  if (op == Op::kAtMost) return a <= b;
  return op == Op::kAnd ? a != 0 && b != 0 : a != 0 || b != 0;
}

}  // namespace

Diagrams::Diagrams() {
  constant(0);
  constant(1);
}

void Diagrams::spend() {
  constexpr int kMostSteps = 3'000'000;
  poll();
  sums::require_form(++spent_ < kMostSteps, "its tests are too intricate");
}

Diagram Diagrams::node(const Node& wanted) {
  const auto& [first, second, free] = wanted.branches;
  const Diagram number = numbers_.add(std::array{side_by_side(wanted.cell, free), side_by_side(first, second)});
  if (number == std::ssize(nodes_)) nodes_.push_back(wanted);
  return number;
}

Diagram Diagrams::constant(const Rational& value) {
  if (const auto known = constants_.find(value); known != constants_.end()) return known->second;
  values_.push_back(value);
  return constants_[value] = node({kWordBits, {static_cast<int>(values_.size()) - 1, 0, 0}});
}

Diagram Diagrams::test(int cell, const Branches& branches) {
  return branches[0] == branches[1] && branches[1] == branches[kIfFree] ? branches[0] : node({cell, branches});
}

Diagram Diagrams::apply(Op op, Diagram a, Diagram b) {
  if (op == Op::kAnd || op == Op::kOr || op == Op::kAdd) {
    const Diagram neutral = op == Op::kAnd ? kAlways : kNever;
    if (a == neutral || b == neutral) return a == neutral ? b : a;
  }
  if (op == Op::kEqual && a == b) return kAlways;
  const std::array operation = {static_cast<Word>(op), side_by_side(a, b)};
  if (const int known = operations_.find(operation); known != sums::PartIndex::kAbsent) return results_[known];
  const Diagram result = worked_out(op, a, b);
  operations_.add(operation);
  return results_.emplace_back(result);
}

Diagram Diagrams::worked_out(Op op, Diagram a, Diagram b) {
  spend();
  const int lowest = std::min(cell(a), cell(b));
  if (lowest == kWordBits) {
    const bool is_test = op == Op::kEqual || op == Op::kAtMost || op == Op::kAnd || op == Op::kOr;
    if (is_test) return operation_holds(op, value(a), value(b)) ? kAlways : kNever;
    return constant(computed(op, value(a), value(b)));
  }
  Branches results{};
  for (int way = 0; way <= kIfFree; ++way)
    results[way] = apply(op, cell(a) == lowest ? branches(a)[way] : a, cell(b) == lowest ? branches(b)[way] : b);
  return test(lowest, results);
}

bool Situation::is_possible(const Facts& facts) const {
  if ((facts.taken & facts.free) != 0 || (not_all_ != 0 && (not_all_ & ~facts.taken) == 0)) return false;
  const auto has_set = [&](int player) {
    return std::ranges::any_of(game_.sets[player], [&](Word set) { return (set & ~facts.owned[player]) == 0; });
  };
  return !has_set(0) && !has_set(1);
}

/// Branches that lead to the same diagram are followed once, with only what holds in all of them.
bool Situation::any_path(Diagram a, const Facts& facts, const Accept& accept) {
  diagrams_.spend();
  if (!is_possible(facts)) return false;
  if (diagrams_.is_constant(a)) return accept(a, facts);
  const int cell = diagrams_.cell(a);
  const Branches next = diagrams_.branches(a);
  const bool may_be_free = (facts.taken & only_cell(cell)) == 0;
  const bool may_be_taken = (facts.free & only_cell(cell)) == 0;
  if (may_be_free) {
    Facts if_free = facts;
    if (next[0] != next[kIfFree] && next[1] != next[kIfFree]) if_free.free |= only_cell(cell);
    if (any_path(next[kIfFree], if_free, accept)) return true;
  }
  for (int player = 0; may_be_taken && player < (next[0] == next[1] ? 1 : 2); ++player) {
    if (may_be_free && next[player] == next[kIfFree]) continue;
    Facts if_taken = facts;
    if_taken.taken |= only_cell(cell) | game_.below[cell];
    if (next[0] != next[1]) if_taken.owned[player] |= only_cell(cell);
    if (any_path(next[player], if_taken, accept)) return true;
  }
  return false;
}

Diagram Situation::simplified(Diagram a) {
  if (diagrams_.is_constant(a)) return a;
  if (const auto known = simplified_.find(a); known != simplified_.end()) return known->second;
  std::optional<Diagram> only;
  const bool has_two_values = any_path(a, [&](Diagram value, const Facts& /*facts*/) {
    if (!only) only = value;
    return value != only;
  });
  return simplified_[a] = has_two_values ? a : only.value_or(kNever);
}

}  // namespace synth::threats
