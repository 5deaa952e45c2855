// A plan for one small size, so that it is proved of the same rules as all the others.
#pragma once

#include "base/linear.hpp"
#include "export/lean/board_rounds.hpp"

namespace synth::lean_boards {

/// It solves the game anew, and the plan lists the states that its strategy can meet. Throws `InputError` where there
/// are too many.
RankedPlan plan_for_size(Rules& rules, const Values& size, Side winner);

}  // namespace synth::lean_boards
