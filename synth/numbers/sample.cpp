#include "synth/numbers/sample.hpp"

#include <algorithm>
#include <cmath>

namespace synth {

Expr Scale::coordinate(Exprs& exprs) const {
  const Expr shifted = exprs.plus(exprs.read(variable), exprs.constant(Rational::of(-origin)));
  return exprs.times(exprs.constant(1 / Rational::of(stride)), shifted);
}

Count origin_below(Count low, Count stride) {
  constexpr Count kNearZero = 3;
  return low < 0 || low > kNearZero * stride ? low : low % stride;
}

Sample::Sample(std::vector<Scale> axes, std::vector<LabelledPoint> all, Count box)
    : scales(std::move(axes)), points(std::move(all)), side(box) {
  constexpr Count kStepsInPoint = 20;
  WorkMeter::add(kStepsInPoint * std::ssize(points));
  const auto distance = [](const LabelledPoint& point) { return point.at.empty() ? 0 : std::ranges::max(point.at); };
  std::ranges::stable_sort(points, {}, distance);
  const Count inner = (points.empty() ? 0 : distance(points[0])) + std::max<Count>(2, side * 3 / 4);
  training = std::ranges::lower_bound(points, inner, {}, distance) - points.begin();
}

void each_point(const Coordinates& sides, const std::function<void(const Coordinates&)>& visit) {
  if (std::ranges::any_of(sides, [](Count side) { return side <= 0; })) return;
  Coordinates point(sides.size());
  for (;;) {
    WorkMeter::add(2);
    visit(point);
    std::size_t axis = 0;
    for (; axis < sides.size() && ++point[axis] == sides[axis]; ++axis) point[axis] = 0;
    if (axis == sides.size()) return;
  }
}

Count side_of_cube(Count points, std::size_t dimensions) {
  const double root = std::pow(static_cast<double>(points), 1 / std::max(1.0, static_cast<double>(dimensions)));
  return std::max<Count>(2, static_cast<Count>(root + 1e-6));
}

}  // namespace synth
