// Exact decisions about polyhedra, by Fourier–Motzkin elimination with strictness tracked.
#pragma once

#include "base/linear.hpp"

namespace synth {

/// The shadow of a polyhedron on the variables below `keep`. Nothing if it turns out to be empty.
std::optional<Polyhedron> project(Polyhedron polyhedron, int keep);

inline bool is_empty(Polyhedron polyhedron) { return !project(std::move(polyhedron), 0); }

/// A point of the polyhedron with so many variables, off its boundary where it can be.
std::optional<Values> point_of(Polyhedron polyhedron, int variables);

/// A point of the polyhedron that is outside the region. Nothing if it lies wholly inside.
std::optional<Values> point_outside(const Polyhedron& polyhedron, std::span<const Polyhedron> region, int variables);

}  // namespace synth
