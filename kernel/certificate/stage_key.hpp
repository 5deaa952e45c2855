// A stage by the rules' own numbers, as the engines, their checkpoints and format 2 have it.
#pragma once

#include "kernel/rules/rules.hpp"

namespace synth {

class Field;

struct StageKey {
  PlaceId place = kStartPlace;
  /// A pick that is too wide to list is made one variable at a time. This counts those that are done.
  int phase = 0;
  /// Of the live variables, and then the picked ones, that have no facts.
  std::vector<Rational> values;
  friend auto operator<=>(const StageKey&, const StageKey&) = default;
};

/// From a list of the place, the phase and the values. Throws `InputError`.
StageKey read_stage_key(const Field& field);

}  // namespace synth
