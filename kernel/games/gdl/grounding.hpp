// Every atom that might hold in some state, were each negation true, and the rules that can derive it.
#pragma once

#include "kernel/games/gdl/database.hpp"

namespace synth::gdl {

struct Grounding {
  /// Whether a state could have the fact of this atom of `next`.
  [[nodiscard]] bool fits(const Terms& terms, Ground next) const { return terms.depth(next) <= most_depth; }

  Database possible;
  /// Without the conditions that hold whatever the state.
  GroundRules rules;
  Count instances = 0;
  /// Facts such as (step (s (s zero))) may seem to grow without end. They are then cut off at a depth, and a play that
  /// passes it ends in a fault. So no proof can rest on the cut.
  int most_depth = 0;
  std::vector<Ground> cut_off;
};

/// The description must outlive the result. Throws `InputError`.
Grounding ground(const Description& description);

}  // namespace synth::gdl
