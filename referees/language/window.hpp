// Where to look for the values of an `int` pick. Only the literal rules say which of them are legal.
#pragma once

#include "kernel/games/language/evaluation.hpp"

namespace synth::language {

/// A range that holds each value that the pick's guard may allow, once so many values are picked. Nothing where the
/// guard gives it no ends.
std::optional<Domain> window_of_pick(const Program& program, const Statement& pick, const Evaluation& memory,
                                     std::size_t picked);

}  // namespace synth::language
