// A certificate as one Lean 4 file that needs no library.
#pragma once

#include <optional>

#include "export/lean/sources.hpp"
#include "kernel/games/angel/angel.hpp"
#include "kernel/games/compiled.hpp"
#include "kernel/games/positional/rules.hpp"
#include "kernel/games/stones/stones.hpp"
#include "strategy/validation.hpp"

namespace synth {

struct LeanOptions {
  /// Whether a finite compiled game is checked by `native_decide`.
  bool native = false;
  /// Gives a checked certificate for a question: by the search for lemmas, or else by any method.
  std::function<Certificate(const Question& question, bool by_search)> solve;
};

/// The certificate must be checked. Throws `InputError`, with the size and the limit, where it is too large for Lean.
std::string lean_file(const Certificate& certificate, const LeanOptions& options);
/// What the file's head says of the time that Lean will take and of what is trusted, a line each.
std::string lean_notes(std::string_view file);

// Each game's definitions, data and `theorem result`.

std::string lean_of(const Stones& game, const Proofs& proofs);
std::string lean_of(const Angel& game, const Proofs& proofs);
std::string lean_of(const Positional& game, const Proofs& proofs);
/// For a finite compiled game, or the two bounds of its value.
LeanText lean_finite(const Certificate& certificate, const LeanOptions& options);
/// For one θ, or for all.
std::string lean_triangle(const Certificate& certificate, const LeanOptions& options);
/// For boards of any size.
LeanText lean_plans(const Certificate& certificate);

struct RegionsInLean {
  bool needs_field = false;
  std::string game;
  /// Ends with `theorem decided`: the hero wins exactly where `condition` holds.
  std::string proof;
  std::string condition;
  LeanClaim claim;
};
RegionsInLean lean_regions(const Certificate& certificate);
LeanText lean_automata(const Certificate& certificate);
/// It gives nothing unless the game is finite, goes by colours, and has a proof with one rule for each state.
std::optional<LeanText> lean_endless_states(const Certificate& certificate);

/// Says who the hero and the foe are.
std::string game_heading(const Game& game);

}  // namespace synth
