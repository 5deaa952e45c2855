// The cases of each kind of fact about automata, as the arguments of its theorem in automata_checker.lean.
#pragma once

#include <string>
#include <vector>

#include "export/lean/automata_facts.hpp"

namespace synth {

/// An automaton, and which of a fact's numbers it reads.
struct LeanReader {
  const LeanAutomaton* automaton;
  std::string name;
  std::vector<int> indices;
};

/// The automaton as a term of `packed`.
std::string packed_automaton(Digits digits, const LeanAutomaton& automaton);

// Each throws `InputError` where the cases are too many.

LeanText implication_cases(Digits digits, int numbers, bool sign, const std::vector<LeanReader>& readers);
/// `b` reads the new number at index 0, and those of `a` from 1 on.
LeanText provision_cases(Digits digits, const LeanReader& a, const LeanReader& b);
LeanText comparison_cases(Digits digits, const LeanAutomaton& automaton, const std::vector<Count>& factors, Count bound,
                          bool equal);

}  // namespace synth
