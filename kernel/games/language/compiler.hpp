// From a program to rules. The code between two picks is run on expressions: a test splits the run in two,
// and the two are joined again where they meet.
#pragma once

#include "kernel/games/language/program.hpp"
#include "kernel/rules/rules.hpp"

namespace synth::language {

/// `hero` is a player's number. Throws `InputError` past a limit.
Rules compile(const Program& program, int hero);

}  // namespace synth::language
