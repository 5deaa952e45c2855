#include "export/lean/polyhedra.hpp"

#include <algorithm>

#include "base/budget.hpp"

namespace synth {
namespace {

/// Adds a constraint, keeping the tighter of two parallel bounds. False if it can never hold.
bool tighten(Polyhedron& polyhedron, Constraint added) {
  if (added.term.width() == 0) return added.allows(added.term.constant().sign());
  // The last factor becomes 1, or -1 where the relation needs that.
  const Rational last = added.term.factors().back();
  added.term = (1 / (added.relation == Relation::kEqual ? last : last.magnitude())) * added.term;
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

}  // namespace

std::optional<Polyhedron> project(Polyhedron polyhedron, int keep) {
  for (int index = std::max(keep, width_of(polyhedron) - 1); index >= keep; --index) {
    if (!eliminate(polyhedron, index)) return std::nullopt;
  }
  return polyhedron;
}

std::vector<Constraint> opposites_of(const Constraint& constraint) {
  const auto& [term, relation] = constraint;
  if (relation == Relation::kEqual) return {less(term, 0), less(0, term)};
  return {relation == Relation::kLess ? at_most(0, term) : less(0, term)};
}

}  // namespace synth
