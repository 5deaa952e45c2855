// Who wins an endless play, and the ranks that show it.
//
// An endless play serves `Rules::endless` if the greatest colour that it meets again and again is even, and otherwise
// the other side. A place with no colour has 0.
//
// Each entry of a proof's ranks has a colour too, and those do not increase. On a step from a colour that is bad for
// the winner, the entries of that colour or more must fall. On any other step, those of a greater colour must fall or
// else not grow. Suppose that the greatest recurring colour c of a play were bad. From some time on, every step then
// compares at least the entries of colour c or more, which come first, and infinitely many make those fall. Take the
// first entry at which they fall infinitely often. In the end it never grows, yet it keeps losing 1 or more while it is
// not negative, which cannot be.
#pragma once

#include <vector>

#include "kernel/rules/rules.hpp"

namespace synth {

struct RegionProof;

/// The side that wins an endless play with that greatest recurring colour.
Side served_by(const Rules& rules, Count colour);

/// The values that a place's colour may have.
std::vector<Count> colours_of(const Exprs& exprs, Expr colour);

/// One entry that is not negative loses 1 or more, and no earlier entry grows.
Expr rank_falls(Exprs& exprs, const std::vector<Expr>& before, const std::vector<Expr>& after);

/// What the proof's ranks must do on a step from a state of that colour.
Expr makes_progress(Exprs& exprs, const Rules& rules, const RegionProof& proof, Expr colour,
                    const std::vector<Expr>& before, const std::vector<Expr>& after);

}  // namespace synth
