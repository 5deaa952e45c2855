// A reachability game in linear real arithmetic: a domain, a goal and moves.
//
// The hero has won in the goal. Otherwise she picks a move and legal values for its parameters, and
// the foe picks one of its outcomes. The state's variables come first, then the parameters.
#pragma once

#include <string>

#include "base/linear.hpp"

namespace synth {

/// A term for each variable of the state.
using LinearMap = std::vector<Term>;

struct ArithmeticMove {
  Polyhedron legal;
  /// A legal move must keep each inside the domain.
  std::vector<LinearMap> outcomes;
};

struct ArithmeticGame {
  int variables = 0;
  int parameters = 0;
  Polyhedron domain;
  Region goal;
  std::vector<ArithmeticMove> moves;
};

/// The permutations of the variables that keep the domain, the goal and the set of moves, as they are
/// written. They keep the winner too.
class VariableSymmetries {
 public:
  explicit VariableSymmetries(const ArithmeticGame& game);

  /// The identity is first.
  [[nodiscard]] const std::vector<LinearMap>& all() const { return all_; }
  /// One move from each class of moves that the symmetries take to each other.
  [[nodiscard]] const std::vector<int>& distinct_moves() const { return distinct_moves_; }
  /// The region with all its images, each piece once.
  [[nodiscard]] Region spread(const Region& region) const;

 private:
  std::vector<LinearMap> all_;
  std::vector<int> distinct_moves_;
};

/// The map that keeps the first `variables` variables, followed by `rest`.
LinearMap identity_then(int variables, const std::vector<Term>& rest = {});
/// Each of `terms`, after `inner`.
LinearMap after(const LinearMap& terms, const LinearMap& inner);

}  // namespace synth
