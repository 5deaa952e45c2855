// What a certificate proves, and how hard to cross-validate it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace synth {

struct Verdict {
  std::optional<bool> answer;
  /// Of a question that asks for a bound.
  std::optional<Count> value;
  std::optional<Count> lower;
  std::optional<Count> upper;
  /// Of open parameters: where the hero wins, in SMT-LIB.
  std::optional<std::string> condition;

  friend bool operator==(const Verdict&, const Verdict&) = default;
};

struct CheckOptions {
  int threads = 1;
  std::uint64_t seed = 0;
  /// For each proof. By default, up to 100, and fewer where a play is long.
  std::optional<int> playouts;

  /// `cost` is the rough number of steps in one play.
  [[nodiscard]] int playouts_at(double cost) const {
    constexpr double kSteps = 5e6;
    return playouts.value_or(static_cast<int>(std::clamp(kSteps / cost, cost <= 100 * kSteps ? 1.0 : 0.0, 100.0)));
  }
};

/// What a check found out on the way.
struct Validation {
  int playouts = 0;
  /// A winning first move, where the player to move wins.
  std::optional<std::string> move;
};

}  // namespace synth
