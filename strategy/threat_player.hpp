// A checked proof by threats, as a player.
#pragma once

#include <optional>

#include "strategy/strategies.hpp"
#include "strategy/validation.hpp"

namespace synth::threats {

/// Checks the certificate, and plays its strategy on the literal rules. Throws `Refusal`.
Validation validate(const Certificate& certificate, const CheckOptions& options);

/// As `strategy_of`.
std::optional<Strategy> strategy_by_threats(const Certificate& certificate, std::optional<Side> side);

}  // namespace synth::threats
