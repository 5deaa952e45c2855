#include "base/polyhedra.hpp"

#include <algorithm>

#include "base/budget.hpp"

namespace synth {
namespace {

/// Adds a constraint, keeping the tighter of two parallel bounds. False if it can never hold.
bool tighten(Polyhedron& polyhedron, Constraint added) {
  if (added.term.width() == 0) return added.allows(added.term.constant().sign());
  added.normalise();
  for (Constraint& old : polyhedron) {
    if (added.relation == Relation::kEqual || old.relation == Relation::kEqual ||
        old.term.factors() != added.term.factors())
      continue;
    const auto order = added.term.constant() <=> old.term.constant();
    if (std::is_gt(order) || (std::is_eq(order) && added.relation == Relation::kLess)) old = std::move(added);
    return true;
  }
  polyhedron.push_back(std::move(added));
  return true;
}

/// Removes the constraints on the last variable, `index`, and puts what they imply in their place.
/// Returns those removed, or nothing where a contradiction comes up.
std::optional<Polyhedron> eliminate(Polyhedron& polyhedron, int index) {
  Polyhedron bounds;
  Polyhedron rest;
  rest.reserve(polyhedron.size());
  for (Constraint& constraint : polyhedron) {
    Polyhedron& into = constraint.term.width() > index ? bounds : rest;
    if (!tighten(into, std::move(constraint))) return std::nullopt;
  }
  polyhedron = std::move(rest);
  // Each bound's factor of the variable is now 1 or -1.
  if (const auto equality = std::ranges::find(bounds, Relation::kEqual, &Constraint::relation);
      equality != bounds.end()) {
    const Constraint pivot = std::move(*equality);
    bounds.erase(equality);
    for (Constraint& bound : bounds) {
      bound.term.add(pivot.term, -bound.term.factor(index));
      if (!tighten(polyhedron, std::move(bound))) return std::nullopt;
    }
    return Polyhedron{pivot};
  }
  for (const Constraint& upper : bounds) {
    if (upper.term.factor(index) < 0) continue;
    poll();
    for (const Constraint& lower : bounds) {
      if (lower.term.factor(index) > 0) continue;
      const bool strict = upper.relation == Relation::kLess || lower.relation == Relation::kLess;
      if (!tighten(polyhedron, {upper.term + lower.term, strict ? Relation::kLess : Relation::kAtMost}))
        return std::nullopt;
    }
  }
  return bounds;
}

int width_of(const Polyhedron& polyhedron) {
  int width = 0;
  for (const Constraint& constraint : polyhedron) width = std::max(width, constraint.term.width());
  return width;
}

/// A value for variable `index` inside its bounds, given the earlier values, with its own at zero.
Rational value_between(const Polyhedron& bounds, const Values& values, int index) {
  std::optional<Rational> low;
  std::optional<Rational> high;
  for (const Constraint& bound : bounds) {
    const Rational limit = -bound.term.at(values) / bound.term.factor(index);
    if (bound.relation == Relation::kEqual) return limit;
    if (bound.term.factor(index) > 0) {
      high = std::min(high.value_or(limit), limit);
    } else {
      low = std::max(low.value_or(limit), limit);
    }
  }
  // Not the middle, which tends to lie on other boundaries.
  if (low && high) return ((*low * 6) + (*high * 5)) / 11;
  if (low) return *low + 1;
  return high.value_or(1) - 1;
}

}  // namespace

std::optional<Polyhedron> project(Polyhedron polyhedron, int keep) {
  for (int index = std::max(keep, width_of(polyhedron) - 1); index >= keep; --index) {
    if (!eliminate(polyhedron, index)) return std::nullopt;
  }
  return polyhedron;
}

std::optional<Values> point_of(Polyhedron polyhedron, int variables) {
  variables = std::max({1, variables, width_of(polyhedron)});
  std::vector<Polyhedron> bounds(variables);
  for (int index = variables - 1; index >= 0; --index) {
    auto removed = eliminate(polyhedron, index);
    if (!removed) return std::nullopt;
    bounds[index] = *std::move(removed);
  }
  Values values(variables);
  for (int index = 0; index < variables; ++index) values[index] = value_between(bounds[index], values, index);
  return values;
}

std::optional<Values> point_outside(const Polyhedron& polyhedron, std::span<const Polyhedron> region, int variables) {
  // Take a point, and cut away the piece of the region that holds it. No part meets that piece again.
  for (Region parts = {polyhedron}; !parts.empty();) {
    poll();
    Polyhedron part = std::move(parts.back());
    parts.pop_back();
    auto point = point_of(part, variables);
    if (!point) continue;
    const Polyhedron* piece = piece_at(region, *point);
    if (piece == nullptr) return point;
    for (const Constraint& constraint : *piece) {
      if (std::ranges::count(part, constraint) > 0) continue;
      for (Constraint& opposite : constraint.opposites()) {
        if (Polyhedron beyond = part; tighten(beyond, std::move(opposite))) parts.push_back(std::move(beyond));
      }
      tighten(part, constraint);
    }
  }
  return std::nullopt;
}

}  // namespace synth
