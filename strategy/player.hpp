// A checked proof, as a player of the literal game.
#pragma once

#include <memory>

#include "kernel/games/arena.hpp"
#include "kernel/proofs/proof.hpp"
#include "referees/positions.hpp"

namespace synth {

class Player {
 public:
  virtual ~Player() = default;

  /// Starts a new game.
  virtual void restart() {}
  /// Each of the opponent's moves, before the referee has it.
  virtual void observe(const Referee& /*referee*/, Move /*move*/) {}
  /// The lemma that the opponent's move would lead to, or `kSettled` where it needs none.
  virtual LemmaId foresee(const Referee& /*referee*/, Move /*move*/) { return kSettled; }
  /// A legal move for the opponent, or `kNoMove` where none is found.
  virtual Move challenge(const Referee& referee, Random& random, bool greedy) {
    return referee.some_move(random, greedy);
  }
  /// A legal move that keeps the win. Throws `Refusal` where the strategy's move is illegal.
  Move choose(const Referee& referee);
  /// For people, just after `choose`: a sentence on why it made that move.
  virtual std::string reason() { return "The proof shows that this move keeps the win."; }

 private:
  /// `kNoMove` where any move will do.
  virtual Move suggest(const Referee& referee) = 0;
};

/// The proof must have passed its check, and must outlive the player.
std::unique_ptr<Player> make_player(const Game& game, const Proof& proof);

// One for each kind of proof.
std::unique_ptr<Player> angel_player(const Angel& game, const Template& strategy);
std::unique_ptr<Player> connection_player(const Positional& game, const Proof& proof);
std::unique_ptr<Player> arena_player(const ArenaGame& game, const Proof& proof);
std::unique_ptr<Player> form_player(const CompiledGame& game, const Proof& proof);
std::unique_ptr<Player> rules_player(const CompiledGame& game, const Proof& proof);

}  // namespace synth
