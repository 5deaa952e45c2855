// The ways for Lean to check one side's strategy in a finite compiled game.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "export/lean/game_text.hpp"
#include "export/lean/sources.hpp"
#include "kernel/games/compiled.hpp"
#include "kernel/proofs/proof.hpp"

namespace synth {

struct FiniteTask {
  const CompiledGame& game;
  const Proof& proof;
  /// As Lean has them. If it `counts`, the last field of each state is the picks that are left.
  Rules& rules;
  GameText& text;
  bool counts = false;
  bool must_end = false;
  bool native = false;
};

/// Data and theorems, and a term that proves from them that the side succeeds.
struct FiniteProof {
  LeanText theorems;
  std::string term;
  /// The sources that it needs, in their order.
  std::vector<std::string_view> checkers;
};

/// Runs the rules on each state that the strategy can meet. Throws `InputError` past so many operations.
FiniteProof lean_by_states(const FiniteTask& task, Count most_operations);

/// Checks the proof's own lemmas. It gives nothing unless the variables are whole numbers with few values.
/// Throws `InputError` where the lemmas are too many.
std::optional<FiniteProof> lean_by_lemmas(const FiniteTask& task);

}  // namespace synth
