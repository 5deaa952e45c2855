// A move of the literal game.
#pragma once

#include <cstdint>
#include <limits>

namespace synth {

/// A vertex, a cell, or a packed square of the plane.
using Move = std::int64_t;
/// The Devil's pass. From a strategy, it means that any legal move will do.
inline constexpr Move kNoMove = std::numeric_limits<Move>::min();

}  // namespace synth
