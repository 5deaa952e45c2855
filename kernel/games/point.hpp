// Squares of the plane, and how people write them.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "kernel/games/move.hpp"

namespace synth {

inline constexpr int kMostCoordinate = 1'000'000'000;

struct Point {
  int x = 0;
  int y = 0;

  friend auto operator<=>(const Point&, const Point&) = default;
  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

/// The number of king's moves from the origin.
inline int norm(Point point) { return std::max(std::abs(point.x), std::abs(point.y)); }

constexpr Move pack(Point point) { return Move{(std::int64_t{point.y} * (std::int64_t{1} << 32)) + point.x}; }
constexpr Point unpack(Move move) {
  const auto x = static_cast<std::int32_t>(move);
  return {x, static_cast<int>((move - x) >> 32)};
}

/// Calls `visit` on each square within `radius` of the origin, row by row.
template <class Visit>
void for_each_within(int radius, const Visit& visit) {
  for (int y = -radius; y <= radius; ++y) {
    for (int x = -radius; x <= radius; ++x) visit(Point{x, y});
  }
}

/// "3,-1".
std::string spell(Point point);
/// Also takes brackets and spaces. Throws `InputError`.
Point parse_point(std::string_view text);

}  // namespace synth
