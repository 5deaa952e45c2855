// Case splits and multipliers that show linear constraints to contradict each other, for the checker in
// arithmetic.lean.
#pragma once

#include <string>
#include <vector>

#include "base/linear.hpp"

namespace synth {

/// As `Linear.Shape` in Lean. A row is a bound, and never an equality.
struct LinearShape {
  enum class Kind : std::uint8_t { kRow, kBoth, kEither };
  Kind kind = Kind::kRow;
  Constraint row;
  std::vector<LinearShape> parts;
};

/// A term of the type `Linear.Refutation`. `whole` says of each variable whether it is a whole number.
/// Throws `InputError` where the shapes can all hold, or the refutation would be too long.
std::string lean_refutation(const std::vector<LinearShape>& shapes, const std::vector<bool>& whole);

}  // namespace synth
