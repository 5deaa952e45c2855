// Proofs by automata, in words.
#pragma once

#include <string>
#include <vector>

#include "present/explain.hpp"

namespace synth {

/// For a claim that is an automaton: "Alice wins exactly where xor(a, b, c) ≠ 0."
std::string automaton_headline(const CompiledGame& game, const Verdict& claim);

std::vector<Section> explain_automata(const Certificate& certificate, Detail detail);

}  // namespace synth
