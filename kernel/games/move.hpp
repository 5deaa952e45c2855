// A move of the literal game.
#pragma once

#include <cstdint>
#include <limits>

namespace synth {

/// A vertex, a cell, a packed square of the plane, or the number of a text. It is a type of its own, as those of
/// base/ids.hpp are. `kNoMove` is the Devil's pass. From a strategy, it means that any legal move will do.
enum Move : std::int64_t { kNoMove = std::numeric_limits<std::int64_t>::min(), kFirstMove = 0 };

/// For fmt.
constexpr std::int64_t format_as(Move move) { return move; }

}  // namespace synth
