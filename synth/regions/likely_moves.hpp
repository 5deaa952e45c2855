// Guesses at a move for a proof by regions: the one that `hint plays` names, or the one that mends a remainder.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "kernel/regions/regions.hpp"

namespace synth {

/// A few rules, each with the guard that its move meets the condition.
std::vector<RegionRule> likely_moves(Exprs& exprs, const Place& place, Expr condition);

/// By line, a warning for each linear `hint plays` whose move is illegal, or loses, at a state that the proofs give its
/// player.
std::map<int, std::string> refuted_moves(const CompiledGame& game, Regions& regions);

}  // namespace synth
