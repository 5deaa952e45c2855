// A proof by automata as a controller. It finds each move as a word that an automaton accepts.
#pragma once

#include <optional>

#include "export/c/text.hpp"
#include "kernel/automata/proof.hpp"

namespace synth::c {

/// Nothing where the proof wins from no start. Throws `InputError` where it would be too long.
std::optional<Controller> controller_with_automata(Automata& automata, const AutomatonProof& proof);

}  // namespace synth::c
