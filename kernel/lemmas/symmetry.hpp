// A symmetry of a compiled game: a permutation of a legend's variables under which the rules look the same.
//
// If it keeps each ending, and takes each move to a move with the same effects, then it takes every play to a play
// with the same end. So whoever wins from the image of a state wins from the state.
#pragma once

#include "kernel/lemmas/turns.hpp"

namespace synth {

struct RulesSymmetry {
  /// By fact: the one that is taken to it.
  std::vector<int> sources;
  /// By stage, and by step of its turn: the step that does the same in the image.
  std::vector<std::vector<int>> steps;
};

/// Throws `Refusal` unless `images` is a symmetry. The stages must have no exact values, and must include all
/// that play could lead to.
RulesSymmetry check_symmetry(const Binding& binding, Turns& turns, const std::vector<std::int32_t>& images);

}  // namespace synth
