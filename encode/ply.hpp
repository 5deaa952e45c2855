// One ply of a finite game as a circuit. This one description feeds both the files and the solver.
#pragma once

#include <functional>

#include "encode/circuit.hpp"
#include "kernel/games/angel/arena.hpp"
#include "kernel/games/positional/arena.hpp"
#include "kernel/games/stones/arena.hpp"

namespace synth {

struct PlyCircuit {
  Lit legal = Lit::kTrue;
  /// The move wins at once for the mover.
  Lit wins = Lit::kFalse;
  /// By fact.
  Lits next;
};

/// It refers to its arena.
struct Plies {
  const Arena& arena;
  /// A rough count, of all the plies together.
  double gates;
  /// The cells that the mover chooses from.
  std::function<std::vector<Cell>(int ply)> moves;
  /// `chosen` is by cell. At most one holds, and none is a pass.
  std::function<PlyCircuit(Circuit& circuit, int ply, const Lits& facts, const Lits& chosen)> encode;
};

Plies plies_of(const StonesArena& arena);
Plies plies_of(const AngelArena& arena);
Plies plies_of(const PositionalArena& arena);

}  // namespace synth
