// Plans that the source's hints spell out, so that no small board need be searched.
#pragma once

#include <vector>

#include "synth/boards/ideas.hpp"

namespace synth::boards {

/// Each keeps what the winner's hints keep, and plays what they play. Where they name no move, he takes any cell that
/// one of their counts includes. They differ in that count, and in the rank. `first` is the place of the first pick.
std::vector<Plan> hinted_plans(Workshop& shop, Side winner, int first);

}  // namespace synth::boards
