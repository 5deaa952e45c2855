// Shows that compiled rules are a game of claims in other words.
//
// A variable that depends on no pick is a clock, which has one value at each turn. Every other that matters must be its
// first value, plus an amount for each cell that is taken, which depends on who owns that. The amounts and the sets are
// guessed. Then, by induction on the turns and for all boards at once, the legal moves are shown to be the claims, and
// each claim to end the game as it should, or else to keep the variables so.
#pragma once

#include <vector>

#include "kernel/threats/stepper.hpp"

namespace synth::threats {

/// The first pick. Throws `WrongForm` where play ends before that.
Arrival first_pick(const Rules& rules, Diagrams& diagrams, Stepper& stepper);

/// By variable, whether any pick has a bearing on its value.
std::vector<bool> set_by_picks(const Rules& rules);

/// Given the cells with their moves and needs, fills in the rest. Throws `WrongForm` unless the rules are that game.
ClaimGame completed(ClaimGame game, const Rules& rules);

}  // namespace synth::threats
