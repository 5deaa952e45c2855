// A lemma proof of the stones game, in the plainer form that the Lean checker takes: no symmetries, no
// counting rule, and one table for each ply.
#pragma once

#include "export/lean/table.hpp"
#include "kernel/games/stones/arena.hpp"
#include "kernel/proofs/proof.hpp"

namespace synth {

/// The list that a reserve or a partition takes, with the cells moved by `frame`.
std::string lean_groups(const Template& strategy, const Symmetry& frame);
/// For a position that counting gives to the winner, with Amy to move: no reserve, or any pairs.
Template counting_as_template(const Bits& open, Side winner);

struct LeanTables {
  /// The last is the list of tables.
  std::string definitions;
  /// The entry of the first table that covers the start.
  Bits root;
};

/// `name` is for the list. Throws `InputError` where the tables are too large.
LeanTables lean_tables(StonesArena& arena, const Proof& proof, const std::string& name);

}  // namespace synth
