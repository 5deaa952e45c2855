// A pick among moves that a compiler has listed, as those of BDDL and GDL do.
#pragma once

#include "kernel/rules/rules.hpp"

namespace synth {

/// A new variable, to be picked from these moves. With none, the place's guard must be false.
Pick labelled_pick(Exprs& exprs, std::string name, std::vector<std::string> labels);
/// The condition that goes with the picked move, and false where there are none.
Expr entry_for(Exprs& exprs, Expr picked, const std::vector<Expr>& conditions);

}  // namespace synth
