// Patterns in the plane are often two lattices that meet along a ray. This finds the ray, and each lattice's periods.
#pragma once

#include <vector>

#include "synth/numbers/sample.hpp"

namespace synth {

/// A sum of multiples of the coordinates, or its remainder.
struct LinearForm {
  Coordinates factors;
  /// 0 where there is no remainder.
  Count modulus = 0;

  [[nodiscard]] Count at(const Coordinates& point) const;
  friend auto operator<=>(const LinearForm&, const LinearForm&) = default;
};

/// The forms that may tell the labels of the first so many points, which have two coordinates, each below `side`.
std::vector<LinearForm> forms_along_ray(const Sample& sample, std::size_t used, Count side);

}  // namespace synth
