// A checked proof by automata, as a player of the literal game. It finds each move as a word that an automaton accepts.
#pragma once

#include <memory>

#include "kernel/automata/proof.hpp"
#include "strategy/check_options.hpp"
#include "strategy/player.hpp"

namespace synth {

/// `parameters` are the open ones' values. Null where the side's proof does not cover that start.
std::unique_ptr<Player> automaton_player(const Automata& automata, Side side, const Values& parameters);

/// Each proof, from a few starts that it covers. Throws `Refusal` if one ever loses.
Validation play_out_automata(const CompiledGame& game, const Automata& automata, const CheckOptions& options);

}  // namespace synth
