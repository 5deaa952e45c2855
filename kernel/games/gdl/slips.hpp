// What a GDL description may say, but its author cannot have meant.
#pragma once

#include "kernel/games/gdl/game.hpp"

namespace synth::gdl {

/// Throws `InputError` for a rule that starts with another sign than `<=`, and so passes as a fact that nothing reads.
void refuse_rules_without_arrows(const Description& description);

/// A message for each predicate that has no rule, and on which one of the keywords depends.
std::vector<std::string> undefined_predicates(const Description& description, const std::vector<int>& keywords);

/// Looks for an ending that does not give each role one goal value, and for another state that leaves a role no move.
/// Throws `InputError`, with the play that leads there. It sees every state of a small game, and a sample of the
/// others.
void refuse_broken_states(const Match& match);

}  // namespace synth::gdl
