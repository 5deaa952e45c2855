// Compiled rules, one state at a time.
#pragma once

#include <compare>

#include "kernel/arithmetic/point.hpp"
#include "kernel/rules/rules.hpp"

namespace synth {

/// Where play stands, or else how it has ended. By default it is the start of a game with no open parameter.
struct PlayState {
  End end = End::kNone;
  PlaceId place = kStartPlace;
  /// Of the place's live variables.
  Values values;

  friend bool operator<(const PlayState& a, const PlayState& b) {
    return std::tie(a.end, a.place, a.values) < std::tie(b.end, b.place, b.values);
  }
};

/// The values of the state's variables, and of its place's first picks.
At values_in(const Rules& rules, const PlayState& state, const Values& picked = {});

/// After a legal move, and the next place's endings. `move` has the values of the state and of all its picks.
PlayState state_after(const Rules& rules, const PlayState& state, At& move);

}  // namespace synth
