// What the search works out about a stage that it meets often: which moves are enabled, and which win at once.
#pragma once

#include "synth/compiler/stage.hpp"
#include "synth/rules/cube_index.hpp"

namespace synth {

struct StageIndex {
  explicit StageIndex(const Stage& stage);

  /// By action.
  CubeIndex guards;
  /// By action: its first branches that are wins for the mover.
  std::vector<int> wins_first;
  /// By way to win at once, the action.
  std::vector<int> finishers;
  /// Those ways. If none holds, no enabled action takes a branch that wins for the mover.
  CubeIndex finishes;
  /// Where the first action that can only win or go on does go on.
  std::optional<StageKey> target;
  /// By action: given some facts, whether it goes there unless it wins, and sets none of them.
  Sieve avoids;

 private:
  std::vector<std::vector<Gate>> list_finishes(const Stage& stage);
  std::vector<std::optional<std::vector<Sieve::Mask>>> list_effects(const Stage& stage);
};

}  // namespace synth
