// Computes the attractor of an arithmetic game, asking Z3 only quantifier-free questions.
//
// For each level and move, a model gives a state with a legal move whose outcomes all lie in the level
// below. The move's parameters become linear terms in the state, and what they need becomes a guard.
#pragma once

#include "kernel/regions/attractor.hpp"

namespace synth {

/// Adds levels until they cover `starts`, stop growing, or number `most_moves`. Whether they cover.
/// Every level is complete, except the last where they do cover.
bool grow_attractor(Attractor& attractor, const Polyhedron& starts, std::optional<Count> most_moves,
                    std::uint64_t seed);

/// Replaces the `chosen` variables by terms in the others that satisfy the polyhedron wherever the
/// result holds, which it does at `model`. Returns the terms, in the order of `chosen`.
std::vector<Term> choose_terms(Polyhedron& polyhedron, Values model, const std::vector<int>& chosen);

/// The same set inside the domain, with no needless constraint and few variables in each.
Polyhedron tidy(const Polyhedron& polyhedron, const Polyhedron& domain);

}  // namespace synth
