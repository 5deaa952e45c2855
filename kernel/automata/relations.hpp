// The automata from which all others are built.
#pragma once

#include "kernel/arithmetic/sums.hpp"
#include "kernel/automata/automaton.hpp"

namespace synth {

/// The parts of these sums are tracks. They throw `NoAutomaton` for very large factors.
Automaton is_zero(Digits digits, const Sum& sum);
Automaton is_at_most_zero(Digits digits, const Sum& sum);

/// In base 2: the third is the bitwise xor of the first two.
Automaton is_xor(Track a, Track b, Track result);

/// The number has one digit that is not 0. That is a 1, and a multiple of `stride` digits follow it.
Automaton is_single_one(Digits digits, Track track, int stride);

}  // namespace synth
