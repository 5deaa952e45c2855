// Strategies in closed form on an arena: why each wins, and how it is played.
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

/// The move of a checked template. `last` is the opponent's move just before, or `kPass`.
Cell template_move(Arena& arena, const Position& position, const Template& strategy, Cell last);

}  // namespace synth
