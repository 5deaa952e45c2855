// A plan as a Lean theorem. Each round is a term that follows the text of the rules along every path.
#pragma once

#include <map>
#include <string>

#include "export/lean/board_game.hpp"
#include "export/lean/board_prover.hpp"
#include "kernel/boards/plan.hpp"

namespace synth::lean_boards {

/// Unlike the kernel's, it may have a post at any place but the start, and a rank of its own for each.
struct RankedPlan : boards::Plan {
  /// By place. The others have the plan's term.
  std::map<int, Expr> ranks;
};

/// Ends with `theorem NAME`. That takes the parameters, what is assumed of them and the plan's `where`, and says that
/// the winner wins or holds out.
std::string lean_plan(BoardGame& game, Prover& prover, const RankedPlan& plan, const std::string& name);

}  // namespace synth::lean_boards
