// Few values for variables whose type has many, guessed from random plays, so that lemmas can have facts about them.
#pragma once

#include "synth/compiler/machine.hpp"

namespace synth {

/// Rules in which every variable that matters is narrow, and a move that leaves the guess is a fault. So a proof that
/// meets no fault holds of the machine's own rules. Null where the values are too many, or nothing is to be gained.
std::shared_ptr<const Rules> narrowed(const Machine& machine, std::uint64_t seed);

}  // namespace synth
