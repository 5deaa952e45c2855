// Play on the ground rules, which is quick enough to look at thousands of states before a question is asked.
#pragma once

#include "kernel/games/gdl/game.hpp"

namespace synth::gdl {

class GroundPlay {
 public:
  /// The match must outlive it.
  explicit GroundPlay(const Match& match);

  /// The state becomes what these atoms of `init` or `next` say, with all that follows from it.
  void enter(const std::vector<Ground>& state);
  /// The atoms of `next`, in order, where the moves of these atoms of `legal` are made. The state stays.
  std::vector<Ground> next_after(std::array<Ground, 2> moves);
  [[nodiscard]] bool holds(Ground atom) const { return holds_[atom] != 0; }

  /// The conditions that have been tried so far.
  Count work = 0;

 private:
  /// Atoms that depend on each other, each with its rules.
  using Stratum = std::vector<std::pair<Ground, const std::vector<GroundRule>*>>;
  void derive(const std::vector<Stratum>& strata);

  const Database& possible_;
  std::vector<char> holds_;
  /// Those that follow from the state, and those that need the moves too.
  std::vector<Stratum> of_state_;
  std::vector<Stratum> of_moves_;
  /// By atom of `init` or `next`, that of `true`. By atom of `legal`, that of `does`.
  std::unordered_map<Ground, Ground> brings_;
};

}  // namespace synth::gdl
