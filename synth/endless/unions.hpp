// Sets of states as unions of cubes, each cube a list of bounds on linear terms.
#pragma once

#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "synth/regions/oracle.hpp"

namespace synth::endless {

/// A linear term in normal form, or its negative.
struct Direction {
  Expr term = kZero;
  int sign = 1;

  friend auto operator<=>(const Direction&, const Direction&) = default;
};

/// The direction is below the limit, or if that is `closed` at most the limit. In one direction, a greater bound is a
/// weaker one.
struct Bound {
  Direction direction;
  Rational limit;
  bool closed = true;

  friend bool operator<(const Bound& a, const Bound& b) {
    return std::tie(a.direction, a.limit, a.closed) < std::tie(b.direction, b.limit, b.closed);
  }
};

using Bounds = std::set<Bound>;

class Unions {
 public:
  explicit Unions(Oracle& oracle) : oracle_(oracle), exprs_(oracle.exprs) {}

  bool is_empty(Expr region);

  /// The union of both where `care` holds, in few cubes. It is `old` itself if `more` adds nothing.
  Expr united(Expr old, Expr more, Expr care);

  /// A guess at the limit of a set that has shrunk from `before` to `after`: what it lost goes on being lost in every
  /// direction, as far as the next of the `stops`. It holds `kept`, which is part of `after`.
  Expr shrunk_further(Expr before, Expr after, Expr kept, Expr care, const Bounds& stops);

  /// Adds the bounds on either side of each comparison in the condition.
  void add_borders(Expr condition, Bounds& borders);

  /// The bounds of each cube of a union, in the order of their directions.
  std::vector<std::vector<Bound>> cubes_in(Expr cubes);

  /// What a cube sweeps over if each of its bounds keeps moving outwards by its stride, which may be negative.
  Expr swept(const std::vector<Bound>& cube, const Values& strides);

  /// How far the direction is past the limit.
  Expr excess(const Bound& bound);

 private:
  /// What a cube must stay out of, and the points of that which have been met.
  struct Outside {
    Expr condition;
    std::vector<At> points;
  };

  [[nodiscard]] Bound opposite(const Bound& bound) const;
  /// Of a comparison in normal form. Those of an equality serve for its negation too.
  [[nodiscard]] std::vector<Bound> bounds_of(Expr literal) const;
  std::vector<Bound> bounds_at(Expr condition, const Assignment& point);
  Expr condition_of(const Bound& bound);
  Expr condition_of(const std::vector<Bound>& cube);
  bool avoids(const std::vector<Bound>& cube, Outside& outside);
  std::vector<Bound> grown(std::vector<Bound> cube, Outside& outside, const Bounds& borders);

  Oracle& oracle_;
  Exprs& exprs_;
  std::map<Expr, bool> is_empty_;
  std::map<Expr, std::vector<Bound>> borders_;
  std::map<std::tuple<Expr, Expr, Expr>, Expr> unions_;
};

}  // namespace synth::endless
