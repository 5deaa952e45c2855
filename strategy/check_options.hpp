// How hard to cross-validate a certificate, and what that finds.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>

namespace synth {

struct CheckOptions {
  int threads = 1;
  std::uint64_t seed = 0;
  /// For each proof. By default, up to 100, and fewer where a play is long.
  std::optional<int> playouts;

  /// `cost` is the rough number of steps in one play.
  [[nodiscard]] int playouts_at(double cost) const {
    constexpr double kSteps = 1e6;
    constexpr double kTooLong = 5e8;
    return playouts.value_or(static_cast<int>(std::clamp(kSteps / cost, cost <= kTooLong ? 1.0 : 0.0, 100.0)));
  }
};

/// What a check found out on the way.
struct Validation {
  int playouts = 0;
  /// A winning first move, where the player to move wins.
  std::optional<std::string> move;
};

}  // namespace synth
