// The attractor of an arithmetic game, level by level, and its exact check.
//
// W(0) is the goal, and W(d) adds the region of level d with its images under the game's symmetries.
// The levels are sound if the hero wins from W(d) within d moves, and complete if from nowhere else.
#pragma once

#include "base/text.hpp"
#include "kernel/games/arithmetic.hpp"

namespace synth {

/// Where `guard` holds, make the move with these values of its parameters.
struct Rule {
  Polyhedron guard;
  int move = 0;
  std::vector<Term> parameters;
};

struct Level {
  std::vector<Rule> rules;
  Region region;
};

class Attractor {
 public:
  explicit Attractor(ArithmeticGame game, const std::vector<Level>& levels = {});
  void add(Level level);

  [[nodiscard]] const ArithmeticGame& game() const { return game_; }
  [[nodiscard]] const VariableSymmetries& symmetries() const { return symmetries_; }
  /// Level d is at index d - 1.
  [[nodiscard]] const std::vector<Level>& levels() const { return levels_; }
  [[nodiscard]] int depth() const { return static_cast<int>(levels_.size()); }
  /// W(d). Past the last level it grows no more.
  [[nodiscard]] Region within(Count moves) const;
  /// The least d with the state in W(d).
  [[nodiscard]] std::optional<int> rank(const Values& state) const;

  /// A move that lowers the rank of a state of W outside the goal. It applies to `state`, which is an
  /// image of the one given.
  struct Choice {
    Values state;
    int move;
    Values parameters;
  };
  [[nodiscard]] Choice choose(const Values& state) const;

  /// These throw `Refusal`. Each rule leads into the level below, and the rules cover their level's region.
  void check_sound() const;
  /// Wherever a move has all its outcomes in W(d - 1), the state is in W(d).
  void check_complete(Count level, int threads) const;

 private:
  ArithmeticGame game_;
  VariableSymmetries symmetries_;
  std::vector<Level> levels_;
  Region pieces_;
  /// W(d) is the first `ends_[d]` pieces.
  std::vector<std::ptrdiff_t> ends_;
};

}  // namespace synth
