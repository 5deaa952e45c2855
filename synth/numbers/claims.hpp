// Who wins from which start, stated as shortly as can be found.
#pragma once

#include <optional>
#include <string>

#include "kernel/automata/proof.hpp"
#include "synth/numbers/small_cases.hpp"

namespace synth {

/// The claim that these proofs show. Nothing where it has no form: no formula, and parameters that may be negative.
std::optional<Verdict> claim_by_automata(Automata& automata, Translator& translator, const Coordinates& corner);

/// Of a linear condition on whole parameters: one that is the same inside their `where` and has fewer words, or itself.
Expr shortest_form(Rules& rules, Expr condition);

/// The claim that the hero wins exactly where the condition holds.
Verdict claim_where(Exprs& exprs, Expr condition);

/// The first starts that one side wins, and any guess that fits the others too, marked as one.
std::string small_cases_words(const CompiledGame& game, Rules& rules, const SmallCases& cases,
                              const Coordinates& corner);

}  // namespace synth
