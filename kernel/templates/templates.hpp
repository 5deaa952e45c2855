// Strategies in closed form on an arena, and why each wins.
#pragma once

#include "kernel/games/arena.hpp"

namespace synth {

inline constexpr std::string_view kCounting = "counting";
inline constexpr std::string_view kReserve = "reserve";
inline constexpr std::string_view kPairedReserve = "paired";
inline constexpr std::string_view kPartition = "partition";
inline constexpr std::string_view kPairing = "pairing";
inline constexpr std::string_view kLayers = "layers";

/// Throws `Refusal` unless the template wins the position for `winner`.
void check_template(Arena& arena, const Position& position, const Template& strategy, Side winner);

}  // namespace synth
