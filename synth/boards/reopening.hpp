// Which parameters to leave open in the search for a plan, although the question sets them.
#pragma once

#include <string>
#include <vector>

#include "kernel/games/compiled.hpp"
#include "kernel/games/language/program.hpp"

namespace synth::boards {

/// The parameters that make the board large, if it is: those that its sides read, and any other with a great value.
std::vector<std::string> worth_reopening(const language::Program& program);

/// Of a board of open size: those that are set, give a side, and are too great for small cases.
std::vector<std::string> long_sides(const CompiledGame& game);

}  // namespace synth::boards
