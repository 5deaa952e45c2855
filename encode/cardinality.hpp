// Counting in circuits. Every gate is monotone in the inputs, so unit propagation does the counting.
#pragma once

#include "base/text.hpp"
#include "encode/circuit.hpp"

namespace synth {

Lit at_least(Circuit& circuit, Lits lits, Count least);
inline Lit at_most(Circuit& circuit, Lits lits, Count most) { return ~at_least(circuit, std::move(lits), most + 1); }
/// As a conjunction of short clauses, for a formula's top level.
Lit at_most_one(Circuit& circuit, const Lits& lits);

/// Roughly how many gates `at_least` makes.
double counting_gates(double lits, double least);

}  // namespace synth
