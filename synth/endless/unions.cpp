#include "synth/endless/unions.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "kernel/arithmetic/sums.hpp"

namespace synth::endless {
namespace {

/// In the same direction, the nearest first.
std::vector<Bound> weaker_than(const Bound& bound, const Bounds& among) {
  std::vector<Bound> weaker;
  for (auto next = among.upper_bound(bound); next != among.end() && next->direction == bound.direction; ++next)
    weaker.push_back(*next);
  return weaker;
}

}  // namespace

Bound Unions::opposite(const Bound& bound) const {
  const Direction back{bound.direction.term, -bound.direction.sign};
  if (exprs_.range(back.term).whole) return {back, -bound.limit - 1};
  return {back, -bound.limit, !bound.closed};
}

std::vector<Bound> Unions::bounds_of(Expr literal) const {
  const bool negated = exprs_.op(literal) == Op::kNot;
  const Expr atom = negated ? exprs_.operands(literal)[0] : literal;
  const std::vector<Expr>& sides = exprs_.operands(atom);
  if (exprs_.op(atom) == Op::kEqual)
    return {{{sides[0], 1}, exprs_.value(sides[1])}, {{sides[0], -1}, -exprs_.value(sides[1])}};
  Bound bound{{atom, -1}, -1};
  if (exprs_.op(atom) == Op::kAtMost) {
    bound = exprs_.is_constant(sides[1]) ? Bound{{sides[0], 1}, exprs_.value(sides[1])}
                                         : Bound{{sides[1], -1}, -exprs_.value(sides[0])};
  }
  return {negated ? opposite(bound) : bound};
}

std::vector<Bound> Unions::bounds_at(Expr condition, const Assignment& point) {
  At at(exprs_, point);
  Bounds all;
  for (const Expr literal : cube_at(exprs_, condition, point)) {
    const std::vector<Bound> bounds = bounds_of(literal);
    const bool differs = bounds.size() == 2 && exprs_.op(literal) == Op::kNot;
    for (const Bound& bound : bounds) {
      if (!differs) all.insert(bound);
      if (differs && !at.holds(condition_of(bound))) all.insert(opposite(bound));
    }
  }
  std::vector<Bound> tightest;
  for (const Bound& bound : all) {
    if (tightest.empty() || tightest.back().direction != bound.direction) tightest.push_back(bound);
  }
  return tightest;
}

Expr Unions::condition_of(const Bound& bound) {
  const auto [term, sign] = bound.direction;
  if (!bound.closed || (sign < 0 && exprs_.range(term).whole)) return exprs_.negation(condition_of(opposite(bound)));
  return sign > 0 ? exprs_.at_most(term, exprs_.constant(bound.limit))
                  : exprs_.at_most(exprs_.constant(-bound.limit), term);
}

Expr Unions::condition_of(const std::vector<Bound>& cube) {
  std::vector<Expr> literals;
  for (const Bound& bound : cube) literals.push_back(condition_of(bound));
  return exprs_.all(std::move(literals));
}

Expr Unions::excess(const Bound& bound) {
  const auto [term, sign] = bound.direction;
  return exprs_.plus(exprs_.times(exprs_.constant(sign), term), exprs_.constant(-bound.limit));
}

void Unions::add_borders(Expr condition, Bounds& borders) {
  for (const Expr comparison : comparisons_in(exprs_, condition)) {
    const auto [entry, fresh] = borders_.try_emplace(comparison);
    for (const Expr literal : fresh ? cube_at(exprs_, comparison, {}) : Cube()) {
      for (const Bound& bound : bounds_of(literal)) entry->second.insert(entry->second.end(), {bound, opposite(bound)});
    }
    borders.insert(entry->second.begin(), entry->second.end());
  }
}

std::vector<std::vector<Bound>> Unions::cubes_in(Expr cubes) {
  std::vector<std::vector<Bound>> all;
  for (const Expr cube : parts_of(exprs_, Op::kOr, cubes)) {
    if (exprs_.is_constant(cube)) continue;
    Bounds bounds;
    for (const Expr literal : parts_of(exprs_, Op::kAnd, cube)) bounds.insert(bounds_of(literal)[0]);
    all.emplace_back(bounds.begin(), bounds.end());
  }
  return all;
}

/// After t strides, each excess is at most t times its stride. Each pair of a bound that advances and one that recedes
/// gives a condition with no t. A narrow window of whole numbers leaves gaps, which a remainder describes.
Expr Unions::swept(const std::vector<Bound>& cube, const Values& strides) {
  std::vector<Expr> parts;
  for (std::size_t back = 0; back < cube.size(); ++back) {
    if (strides[back] <= 0) parts.push_back(condition_of(cube[back]));
    for (std::size_t front = 0; strides[back] < 0 && front < cube.size(); ++front) {
      if (strides[front] <= 0) continue;
      LocalView view(exprs_, {});
      const Sum both =
          view.sum(excess(cube[front])).times(-strides[back]).add(view.sum(excess(cube[back])), strides[front]);
      parts.push_back(
          compared(exprs_, both, cube[front].closed && cube[back].closed ? Relation::kAtMost : Relation::kLess));
      const Expr term = cube[front].direction.term;
      if (term != cube[back].direction.term || strides[front] != -strides[back] || !exprs_.range(term).whole) continue;
      const Expr depth = exprs_.minus(kZero, excess(cube[back]));
      parts.push_back(exprs_.at_most(exprs_.make(Op::kModulo, {depth, exprs_.constant(strides[front])}),
                                     exprs_.constant(cube[front].limit + cube[back].limit)));
    }
  }
  return exprs_.all(std::move(parts));
}

bool Unions::avoids(const std::vector<Bound>& cube, Outside& outside) {
  const Expr inside = condition_of(cube);
  if (std::ranges::any_of(outside.points, [&](At& point) { return point.holds(inside); })) return false;
  auto point = oracle_.find_quickly(exprs_.all({inside, outside.condition}));
  if (point) outside.points.emplace_back(exprs_, std::move(*point));
  return !point;
}

/// Drops the bounds that it can, and then moves the others out to the farthest border that it can.
std::vector<Bound> Unions::grown(std::vector<Bound> cube, Outside& outside, const Bounds& borders) {
  for (std::size_t i = cube.size(); i-- > 0;) {
    std::vector<Bound> without = cube;
    without.erase(without.begin() + static_cast<std::ptrdiff_t>(i));
    if (avoids(without, outside)) cube = std::move(without);
  }
  for (Bound& bound : cube) {
    const std::vector<Bound> weaker = weaker_than(bound, borders);
    // Those before `fit` fit, and those from `end` on do not. Mostly none does, so the nearest is tried first.
    for (std::size_t fit = 0, end = weaker.size(); fit < end;) {
      const std::size_t tried = fit == 0 ? 0 : (fit + end) / 2;
      const Bound last = std::exchange(bound, weaker[tried]);
      if (avoids(cube, outside)) {
        fit = tried + 1;
      } else {
        bound = last;
        end = tried;
      }
    }
  }
  return cube;
}

bool Unions::is_empty(Expr region) {
  if (const auto known = is_empty_.find(region); known != is_empty_.end()) return known->second;
  const bool empty = !oracle_.find_quickly(region);
  return is_empty_[region] = empty;
}

Expr Unions::united(Expr old, Expr more, Expr care) {
  if (const auto known = unions_.find({old, more, care}); known != unions_.end()) return known->second;
  const Expr total = exprs_.any({old, more});
  Outside outside{exprs_.all({care, exprs_.negation(total)}), {}};
  const auto point_outside = [&](Expr region, const std::vector<Expr>& cubes) {
    return oracle_.find_quickly(exprs_.all({care, region, exprs_.negation(exprs_.any(cubes))}));
  };
  std::vector<Expr> fresh;
  Bounds borders;
  while (const auto point = point_outside(more, joined(fresh, {old}))) {
    if (fresh.empty()) add_borders(total, borders);
    fresh.push_back(condition_of(grown(bounds_at(more, *point), outside, borders)));
  }
  std::vector<Expr> cubes = parts_of(exprs_, Op::kOr, old);
  if (!fresh.empty()) std::erase_if(cubes, [&](Expr cube) { return !point_outside(cube, fresh); });
  for (std::size_t i = 0; i + 1 < fresh.size(); ++i) {
    const Expr cube = std::exchange(fresh[i], kZero);
    if (point_outside(cube, joined(cubes, fresh))) fresh[i] = cube;
  }
  return unions_[{old, more, care}] = exprs_.any(joined(cubes, fresh));
}

Expr Unions::shrunk_further(Expr before, Expr after, Expr kept, Expr care, const Bounds& stops) {
  const Expr lost = exprs_.all({before, exprs_.negation(after)});
  Outside outside{exprs_.all({care, after, exprs_.negation(kept)}), {}};
  Expr dropped = kZero;
  while (const auto point = oracle_.find_quickly(exprs_.all({care, lost, exprs_.negation(dropped)}))) {
    std::vector<Bound> cube;
    for (const Bound& bound : grown(bounds_at(lost, *point), outside, {})) {
      const auto stop = stops.lower_bound(bound);
      if (stop != stops.end() && stop->direction == bound.direction) cube.push_back(*stop);
    }
    dropped = exprs_.any({dropped, condition_of(cube)});
  }
  return united(kept, exprs_.all({after, exprs_.negation(dropped)}), care);
}

}  // namespace synth::endless
