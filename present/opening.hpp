// The opening of a strategy, found by playing it.
#pragma once

#include "present/explain.hpp"

namespace synth {

/// The game must have the proof's bound.
Section explain_opening(const Game& game, const Proof& proof, Detail detail);
/// The top of the strategy, as statements for Graphviz. Each node's name starts with `prefix`.
std::string opening_dot(const Game& game, const Proof& proof, const std::string& prefix);

}  // namespace synth
