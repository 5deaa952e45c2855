// Hints that can have no effect.
#pragma once

#include "kernel/rules/rules.hpp"

namespace synth {

/// A warning for each hint that play passes and no place can read, in a game with open parameters.
std::vector<std::string> unread_hints(const Rules& rules);

}  // namespace synth
