#include "encode/cardinality.hpp"

#include <algorithm>
#include <cmath>

namespace synth {
namespace {

double network_depth(double lits) { return std::pow(std::log2(lits + 1), 2) / 4; }

/// A sequential counter: `reached[j]` says that j of the inputs so far hold.
Lit count_up(Circuit& circuit, const Lits& lits, int least) {
  Lits reached(least + 1, Lit::kFalse);
  reached[0] = Lit::kTrue;
  for (int left = static_cast<int>(lits.size()); const Lit lit : lits) {
    --left;
    for (int j = least; j >= std::max(1, least - left); --j)
      reached[j] = circuit.any({reached[j], circuit.all({reached[j - 1], lit})});
  }
  return reached[least];
}

/// Batcher's merge exchange, which puts the true inputs first.
void sort_network(Circuit& circuit, Lits& lits) {
  const int size = static_cast<int>(lits.size());
  for (int run = 1; run < size; run *= 2) {
    for (int gap = run; gap >= 1; gap /= 2) {
      for (int block = gap % run; block + gap < size; block += 2 * gap) {
        for (int i = block; i < std::min(block + gap, size - gap); ++i) {
          if (i / (2 * run) != (i + gap) / (2 * run)) continue;
          const Lits pair = {lits[i], lits[i + gap]};
          lits[i] = circuit.any(pair);
          lits[i + gap] = circuit.all(pair);
        }
      }
    }
  }
}

}  // namespace

Lit at_least(Circuit& circuit, Lits lits, Count least) {
  std::erase(lits, Lit::kFalse);
  least -= static_cast<Count>(std::erase(lits, Lit::kTrue));
  const Count size = std::ssize(lits);
  if (least <= 0 || least > size) return constant(least <= 0);
  if (least == 1) return circuit.any(lits);
  if (2 * least > size + 1) return ~at_least(circuit, negations(lits), size - least + 1);
  if (static_cast<double>(least) <= 2 * network_depth(static_cast<double>(size)))
    return count_up(circuit, lits, static_cast<int>(least));
  sort_network(circuit, lits);
  return lits[least - 1];
}

Lit at_most_one(Circuit& circuit, const Lits& lits) {
  // Pairwise inside small groups, each of which passes one literal on to the next.
  constexpr std::size_t kGroup = 4;
  Lits clauses;
  Lits group;
  for (const Lit lit : lits) {
    if (group.size() == kGroup) group = {circuit.any(group)};
    for (const Lit earlier : group) clauses.push_back(~circuit.all({earlier, lit}));
    group.push_back(lit);
  }
  return circuit.all(clauses);
}

double counting_gates(double lits, double least) {
  return 2 * lits * std::clamp(std::min(least, lits - least + 1), 0.0, 2 * network_depth(lits));
}

}  // namespace synth
