// Tests a game's hints on its small cases.
#pragma once

#include <map>
#include <string>

#include "kernel/games/compiled.hpp"
#include "synth/numbers/small_cases.hpp"

namespace synth {

/// By place, where the hero wins if the hints that are not refuted are exact.
std::map<int, Expr> hinted_regions(Rules& rules, const std::map<int, std::string>& refuted);

/// By line, a warning for each hint that the cases refute, with the least parameters that do and a line of play.
std::map<int, std::string> refuted_hints(const CompiledGame& game, const Rules& rules, Stepper& stepper,
                                         const SmallCases& cases);

}  // namespace synth
