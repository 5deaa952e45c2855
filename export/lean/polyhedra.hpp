// Exact decisions about polyhedra, by Fourier–Motzkin elimination with strictness tracked.
#pragma once

#include "base/linear.hpp"

namespace synth {

/// A union.
using Region = std::vector<Polyhedron>;

/// The shadow of a polyhedron on the variables below `keep`. Nothing if it turns out to be empty.
std::optional<Polyhedron> project(Polyhedron polyhedron, int keep);

inline bool is_empty(Polyhedron polyhedron) { return !project(std::move(polyhedron), 0); }

/// One or two constraints, of which one holds exactly where this one fails.
std::vector<Constraint> opposites_of(const Constraint& constraint);

}  // namespace synth
