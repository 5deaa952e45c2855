// A checked proof about boards of any size, as a player of the literal game.
#pragma once

#include "kernel/boards/verify.hpp"
#include "strategy/check_options.hpp"
#include "strategy/strategies.hpp"

namespace synth::boards {

/// `parameters` are the question's own open ones.
std::optional<Strategy> strategy_by_plans(const Certificate& certificate, std::optional<Side> side,
                                          const Values& parameters);
/// Some of the least sizes that the plan is for, from the least up. For a question about one size, no values.
std::vector<Values> some_sizes(BoardProof& proof, const Plan& plan, int count);

/// Checks the plans, and plays them on the literal rules. Throws `Refusal`.
Validation check_boards(const Certificate& certificate, const CheckOptions& options);

}  // namespace synth::boards
