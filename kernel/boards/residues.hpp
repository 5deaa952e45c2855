// Cases by residues, for a board that is cut into blocks. In each case a cell's place in its block is a constant, so
// that the arithmetic has no remainders left to search through.
#pragma once

#include <vector>

#include "kernel/rules/rules.hpp"

namespace synth::boards {

/// The side of the blocks that the indices in the condition speak of, or 1. Nothing rests on its value.
int block_side(const Exprs& exprs, Expr condition);

/// Puts `side * q + r` in place of some whole variables from `oldest` on, each with a new q, and with every r from 0 to
/// `side - 1`. Each whole number has that form, so where the condition holds, some values of the q's meet some case.
std::vector<Expr> residue_cases(Rules& rules, Expr condition, int side, int oldest);

/// An equal term. Outside its sums, each remainder and comparison that has only one value is that constant.
Expr worked_out(Exprs& exprs, Expr term);

}  // namespace synth::boards
