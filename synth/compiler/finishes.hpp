// The endings that are tested on arrival, seen from the move before, so that the search can index the moves that win at
// once.
#pragma once

#include "kernel/rules/rules.hpp"

namespace synth {

/// An ending, as some alternatives and what is needed beside any of them.
struct Finish {
  std::vector<Expr> alternatives;
  Expr beside = kOne;
};

/// Each of these wins for the side on arrival at the place. None where they are too large to test after each move.
std::vector<Finish> finishes_at(Exprs& exprs, const Place& place, Side side);

}  // namespace synth
