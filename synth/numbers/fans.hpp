// Patterns in the plane are often fans: sectors that each repeat in two directions, with a seam between each two that
// repeats along its own.
#pragma once

#include <optional>

#include "synth/numbers/sample.hpp"

namespace synth {

/// Of a sample with two coordinates. Only points near the origin may be exceptions to the fan.
std::optional<Expr> fan_formula(Exprs& exprs, const Sample& sample);

}  // namespace synth
