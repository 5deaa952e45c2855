// Automata in words, which are found by testing short formulas for equivalence.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kernel/automata/proof.hpp"

namespace synth {

/// As the game language writes them, where it can.
struct SetWords {
  std::string holds;
  std::string fails;
  /// The same as `holds`, where the rules have terms for it.
  Expr formula = kNoExpr;
};

bool agree_within(const Automaton& a, const Automaton& b, const Automaton& care);

/// Words about `xor`, powers or Fibonacci numbers that describe the set wherever `care` holds.
std::optional<SetWords> set_words(Translator& translator, const std::vector<int>& variables, const Automaton& set,
                                  const Automaton& care);

/// Where the hero wins, for a checked claim about open parameters.
std::optional<SetWords> claim_words(const CompiledGame& game, const Verdict& claim);

/// With the signs of mathematics, as in "xor(a, b) ≠ 0".
std::string in_prose(const std::string& words);
/// As in "an automaton of 7 states on Fibonacci digits".
std::string automaton_phrase(const Automaton& automaton);
/// As in "n" or "(a, b)".
std::string tuple_words(const std::vector<std::string>& entries);

}  // namespace synth
