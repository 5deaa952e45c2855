// Terms about arrays of open size, as the compiler and the proofs about boards both need them.
#pragma once

#include "kernel/rules/rules.hpp"

namespace synth {

/// Whether the condition holds at some point of the box, and at each.
Expr somewhere(Exprs& exprs, const Box& box, Expr condition);
Expr everywhere(Exprs& exprs, const Box& box, Expr condition);

/// The nodes of the term, each once.
std::vector<Expr> nodes_of(const Exprs& exprs, Expr term);

}  // namespace synth
