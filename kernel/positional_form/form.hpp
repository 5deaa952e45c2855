// A compiled game that is a positional game in other words. The proofs of the positional engines then hold of it.
//
// Each move must put the mover's stone on a free cell and do nothing else, with the same moves at every turn and the
// turns in a fixed order. Each condition that ends the game must say that a player has one of some sets, or a path, or
// that the board is full. A player with a goal is *prompt* if every move that reaches it ends the game. The game is
// positional if both are prompt, or if only one has a goal and it is tested at the end.
#pragma once

#include "kernel/games/compiled.hpp"
#include "kernel/games/positional/rules.hpp"
#include "kernel/proofs/proof.hpp"

namespace synth {

struct PositionalForm {
  /// Its cells are named as the moves that take them are spelt.
  Positional game;
  /// Who is Black there, and its hero: the side that loses unless it reaches its goal.
  Side maker = Side::kHero;

  /// Also the other way round.
  [[nodiscard]] Side side_in_form(Side side) const { return winner_if(side == maker); }
  [[nodiscard]] Proof proof_in_form(Proof proof) const {
    proof.winner = side_in_form(proof.winner);
    proof.bound = game.bound.value();
    return proof;
  }
};

/// Nothing where the rules are not seen to be so, or the question has a bound.
std::optional<PositionalForm> positional_form(const CompiledGame& game);

}  // namespace synth
