// The moves of one place, where each takes a cell.
#pragma once

#include "kernel/positional_form/goals.hpp"

namespace synth {

struct TakingMove {
  std::string text;
  Expr legal = kOne;
  Contents writes;
  /// The ends that are tested after it, in order, with its values in their conditions.
  std::vector<Exit> ends;
};

/// The moves, in order, and the place that all lead to unless the game ends. That is 0 where it always does.
struct TakingTurn {
  std::vector<TakingMove> moves;
  PlaceId next = kStartPlace;
};

/// Whether the two have the same moves with the same effects, and only their last exits go on.
bool differ_only_in_target(Exprs& exprs, const Place& one, const Place& another);

/// Throws `NotPositional` unless each move is free of faults, and stores only constants.
TakingTurn taking_turn(Exprs& exprs, const Place& place);

}  // namespace synth
