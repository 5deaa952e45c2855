// Boolean circuits of and-gates and negations, with constants folded as they are built.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

namespace synth {

/// A node of a circuit, or its negation.
// NOLINTNEXTLINE(performance-enum-size): every node is a value
enum class Lit : std::int32_t { kFalse = -1, kTrue = 1 };
using Lits = std::vector<Lit>;

constexpr Lit operator~(Lit lit) { return static_cast<Lit>(-static_cast<std::int32_t>(lit)); }
constexpr Lit constant(bool value) { return value ? Lit::kTrue : Lit::kFalse; }
constexpr bool negated(Lit lit) { return static_cast<std::int32_t>(lit) < 0; }
constexpr int node_of(Lit lit) { return static_cast<int>(negated(lit) ? ~lit : lit); }
Lits negations(Lits lits);

class Circuit {
 public:
  Lit input();
  Lit all(Lits operands);
  Lit any(Lits operands) { return ~all(negations(std::move(operands))); }

  /// Nodes are below this, and each gate comes after its operands. Node 1 is the constant.
  [[nodiscard]] int size() const { return static_cast<int>(starts_.size()) - 1; }
  /// Empty for an input.
  [[nodiscard]] std::span<const Lit> operands(int node) const {
    return {operands_.data() + starts_[node], operands_.data() + starts_[node + 1]};
  }

 private:
  std::vector<Lit> operands_;
  std::vector<std::size_t> starts_{0, 0, 0};
};

}  // namespace synth
