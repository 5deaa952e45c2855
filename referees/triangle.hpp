// The triangle game, literally.
#pragma once

#include "kernel/games/triangle/triangle.hpp"

namespace synth {

/// From the corner with that number. The angle `x` is in the half that keeps the next corner.
struct Cut {
  int corner = 0;
  Rational x;

  /// From "A 90". Throws `InputError`.
  static Cut parse(std::string_view text);
  /// The apex α and the base angles β and γ.
  [[nodiscard]] Angles named(const Angles& angles) const {
    return {angles[corner], angles[(corner + 1) % 3], angles[(corner + 2) % 3]};
  }
  /// `IsCut`: nothing unless γ < x < 180 − β.
  [[nodiscard]] std::optional<std::array<Angles, 2>> halves(const Angles& angles) const;
};

}  // namespace synth
