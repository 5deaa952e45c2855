#include "kernel/arithmetic/simplify.hpp"

#include <algorithm>

#include "kernel/arithmetic/decide.hpp"

namespace synth {

Cube widened(Exprs& exprs, Cube cube, Expr outside, const FindPoint& find) {
  // An equality may be needed on one side only, and bounds are dropped before it, as it says more in fewer words.
  const auto is_equality = [&](Expr literal) { return exprs.op(literal) == Op::kEqual; };
  std::ranges::stable_sort(cube, {}, [&](Expr literal) { return std::pair(!is_equality(literal), literal); });
  for (std::size_t i = cube.size(); i-- > 0;) {
    const Expr literal = cube[i];
    std::vector<Expr> weaker = {kOne};
    if (const auto& sides = exprs.operands(literal); is_equality(literal) && exprs.op(sides[0]) != Op::kModulo) {
      LocalView view(exprs, {});
      const Sum gap = view.sum(exprs.minus(sides[0], sides[1]));
      // With a choice between values in it, the gap is that of one point only.
      if (view.cube().empty())
        weaker.insert(weaker.end(),
                      {compared(exprs, gap, Relation::kAtMost), compared(exprs, gap.times(-1), Relation::kAtMost)});
    }
    const auto suffices = [&](Expr other) {
      cube[i] = other;
      return !find(exprs.all(joined(cube, {outside})));
    };
    if (std::ranges::none_of(weaker, suffices)) cube[i] = literal;
  }
  std::erase(cube, kOne);
  return cube;
}

Expr union_of(Exprs& exprs, const std::vector<Cube>& cubes) {
  std::vector<Expr> pieces;
  for (const Cube& cube : cubes) pieces.push_back(exprs.all(cube));
  return exprs.any(std::move(pieces));
}

namespace {

/// What the literal compares with a constant, if it does.
Expr direction_of(const Exprs& exprs, Expr literal) {
  const std::vector<Expr>& sides = exprs.operands(exprs.op(literal) == Op::kNot ? exprs.operands(literal)[0] : literal);
  if (sides.size() != 2 || exprs.is_constant(sides[0]) == exprs.is_constant(sides[1])) return kNoExpr;
  return sides[exprs.is_constant(sides[0]) ? 1 : 0];
}

/// Puts an equality in place of the literals on each direction that `wanted` accepts with its value at the point.
Cube pinned(Exprs& exprs, Cube cube, const Assignment& point,
            const std::function<bool(Expr direction, Expr equality)>& wanted) {
  At at(exprs, point);
  for (Expr& literal : cube) {
    const Expr direction = direction_of(exprs, literal);
    const Expr equality =
        direction == kNoExpr ? kNoExpr : compared(exprs, {{{direction, 1}}, -at(direction)}, Relation::kEqual);
    if (equality != kNoExpr && wanted(direction, equality)) literal = equality;
  }
  std::ranges::sort(cube);
  cube.erase(std::ranges::unique(cube).begin(), cube.end());
  return cube;
}

/// Moves each bound on a whole number outwards, as far as the cube still avoids `outside`. An equality is two bounds.
Cube stretched(Exprs& exprs, Cube cube, Expr outside, const FindPoint& find) {
  constexpr int kLongestStep = 1 << 10;
  for (Expr& literal : cube) {
    const Expr direction = direction_of(exprs, literal);
    const Expr given = literal;
    const Expr atom = exprs.op(given) == Op::kNot ? exprs.operands(given)[0] : given;
    if (direction == kNoExpr || !exprs.range(direction).whole || exprs.op(direction) == Op::kModulo) continue;
    const bool equality = exprs.op(given) == Op::kEqual;
    if (!equality && (exprs.op(atom) != Op::kAtMost || exprs.operands(atom)[0] != direction)) continue;
    const Rational value = exprs.value(exprs.operands(atom)[exprs.operands(atom)[0] == direction ? 1 : 0]);
    // The direction is above the first, and at most the second.
    std::array<std::optional<Rational>, 2> ends;
    if (equality || atom != given) ends[0] = equality ? value - 1 : value;
    if (atom == given) ends[1] = value;
    const auto between = [&](const auto& two) {
      return exprs.all({two[0] ? exprs.negation(exprs.at_most(direction, exprs.constant(*two[0]))) : kOne,
                        two[1] ? exprs.at_most(direction, exprs.constant(*two[1])) : kOne});
    };
    const auto first = ends;
    for (const int side : {0, 1}) {
      for (int step = 1; ends[side] && step > 0 && step < kLongestStep;) {
        auto longer = ends;
        longer[side] = *ends[side] + (((2 * side) - 1) * step);
        literal = between(longer);
        const bool fits = !find(exprs.all(joined(cube, {outside})));
        if (fits) ends = longer;
        step = fits ? 2 * step : static_cast<int>(step > 1);
      }
    }
    literal = ends == first ? given : between(ends);
  }
  return cube;
}

/// A cube through the point, as large as it can be made.
Cube grown(Exprs& exprs, const Cube& cube, Expr outside, const FindPoint& find) {
  const Expr whole = exprs.all(stretched(exprs, widened(exprs, cube, outside, find), outside, find));
  if (exprs.op(whole) == Op::kAnd) return exprs.operands(whole);
  return whole == kOne ? Cube() : Cube{whole};
}

/// With `by_remainder`, each cube speaks of one value of each whole remainder.
std::optional<std::vector<Cube>> plain_cubes(Exprs& exprs, Expr condition, Expr care, std::size_t most,
                                             bool by_remainder) {
  const FindPoint find = [&](Expr test) { return find_point(exprs, test); };
  const auto is_remainder = [&](Expr direction, Expr /*equality*/) {
    return by_remainder && exprs.op(direction) == Op::kModulo && exprs.range(direction).whole;
  };
  std::vector<Cube> cubes;
  while (const auto point = find(exprs.all({care, condition, exprs.negation(union_of(exprs, cubes))}))) {
    if (cubes.size() == most) return std::nullopt;
    const Cube cube = grown(exprs, pinned(exprs, cube_at(exprs, condition, *point), *point, is_remainder),
                            exprs.all({care, exprs.negation(condition)}), find);
    cubes.push_back(pinned(exprs, cube, *point, [&](Expr /*direction*/, Expr equality) {
      return !find(exprs.all({care, exprs.all(cube), exprs.negation(equality)}));
    }));
  }
  for (std::size_t i = cubes.size(); i-- > 0;) {
    const Cube cube = std::exchange(cubes[i], {kZero});
    if (find(exprs.all({care, exprs.all(cube), exprs.negation(union_of(exprs, cubes))}))) cubes[i] = cube;
  }
  std::erase(cubes, Cube{kZero});
  return cubes;
}

}  // namespace

std::optional<std::vector<Cube>> cubes_of(Exprs& exprs, Expr condition, Expr care, Expr wanted, std::size_t most,
                                          const FindPoint& find) {
  std::vector<Cube> cubes;
  while (const auto point = find(exprs.all({care, wanted, condition, exprs.negation(union_of(exprs, cubes))}))) {
    if (cubes.size() == most) return std::nullopt;
    cubes.push_back(
        grown(exprs, cube_at(exprs, condition, *point), exprs.all({care, exprs.negation(condition)}), find));
  }
  return cubes;
}

Expr simplified(Exprs& exprs, Expr condition, Expr care) {
  constexpr std::size_t kMostCubes = 48;
  Expr best = condition;
  std::size_t shortest = std::numeric_limits<std::size_t>::max();
  for (const bool by_remainder : {true, false}) {
    for (const bool negated : {false, true}) {
      const auto cubes = plain_cubes(exprs, negated ? exprs.negation(condition) : condition, care,
                                     std::min(kMostCubes, shortest), by_remainder);
      if (!cubes) continue;
      std::size_t length = 0;
      for (const Cube& cube : *cubes) length += cube.size();
      if (length >= shortest) continue;
      shortest = length;
      best = negated ? exprs.negation(union_of(exprs, *cubes)) : union_of(exprs, *cubes);
    }
  }
  return best;
}

}  // namespace synth
