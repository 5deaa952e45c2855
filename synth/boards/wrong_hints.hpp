// Hints that fail on a small board.
#pragma once

#include <string>
#include <vector>

#include "kernel/games/compiled.hpp"
#include "synth/boards/workshop.hpp"

namespace synth::boards {

/// A warning for each hint that the winner cannot follow at some small size. `wins` says where each side does.
std::vector<std::string> wrong_hints(Workshop& shop, const CompiledGame& game, Both<Side, Expr> wins);

/// As in "w = 3, h = 4".
std::string size_words(const Rules& rules, const Numbers& size);

}  // namespace synth::boards
