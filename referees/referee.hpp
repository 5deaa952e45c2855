// The literal rules of a finite game, one move at a time. Nothing here is reduced or clever.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/bits.hpp"
#include "base/random.hpp"
#include "base/rational.hpp"
#include "base/text.hpp"
#include "referees/board.hpp"

namespace synth {

class Referee {
 public:
  virtual ~Referee() = default;

  /// Set once the question is decided.
  [[nodiscard]] virtual std::optional<Side> winner() const = 0;
  [[nodiscard]] virtual Side mover() const = 0;
  /// Why the move is illegal, if it is.
  [[nodiscard]] virtual std::optional<std::string> objection(Move move) const = 0;
  virtual void play(Move move) = 0;

  /// A legal move: at random, or the best of a few random ones by a simple measure.
  /// `kNoMove` where the choices are too many to find one.
  [[nodiscard]] virtual Move some_move(Random& random, bool greedy) const = 0;
  /// All the legal moves that matter. Throws `InputError` where they are too many.
  [[nodiscard]] virtual std::vector<Move> moves() const = 0;
  /// What an arena counts its cells from: the Angel's square.
  [[nodiscard]] virtual Move anchor() const { return kFirstMove; }

  /// Pictures of the position.
  [[nodiscard]] virtual std::vector<Board> boards() const = 0;
  /// How a finished game ended, where that was not by a win.
  [[nodiscard]] virtual std::optional<std::string> ending() const { return std::nullopt; }

  /// Where both players move in each step: whether one of them has chosen, and the other has not yet.
  [[nodiscard]] virtual bool in_mid_step() const { return false; }
  /// In such a game, what each did in the whole steps so far, also where there was no choice.
  [[nodiscard]] virtual std::vector<Both<Side, std::string>> steps() const { return {}; }

  /// The fault of the game that ended play, if one did.
  [[nodiscard]] virtual std::optional<std::string> fault() const { return std::nullopt; }
  /// What follows the mover's name in a prompt.
  [[nodiscard]] virtual std::string prompt() const { return ""; }
  /// What a form asks for. The answers, joined by commas, are a move.
  [[nodiscard]] virtual std::vector<std::string> fields() const { return {"move"}; }
  /// Whether play goes on alike from another referee of this game, after as many moves. It may always say no.
  [[nodiscard]] virtual bool same_position(const Referee& /*other*/) const { return false; }
  /// One that goes on from this position, where that is quicker than playing it again. Otherwise null.
  [[nodiscard]] virtual std::unique_ptr<Referee> copy() const { return nullptr; }
  /// The steps taken so far, where a game cannot tell them before play.
  [[nodiscard]] virtual Count effort() const { return 0; }

  /// What a pick of the real number 1 is, as moves are spelt.
  [[nodiscard]] virtual Rational unit() const { return 1; }
  /// The move as the input spells it, and back. `parse` throws `InputError`.
  [[nodiscard]] virtual std::string spell(Move move) const = 0;
  /// For people, before the move is made: as "x = 2, y = 3". `parse` takes that too.
  [[nodiscard]] virtual std::string describe(Move move) const { return spell(move); }
  /// The score with which play has ended, from the first player's side, in a game that has scores.
  [[nodiscard]] virtual std::optional<Rational> score() const { return std::nullopt; }
  [[nodiscard]] virtual Move parse(std::string_view text) const = 0;
};

/// The highest-scoring of one draw, or of eight for a greedy player.
template <class Draw, class Score>
Move best_draw(bool greedy, const Draw& draw, const Score& score) {
  Move best = draw();
  for (int i = 1; greedy && i < 8; ++i) {
    if (const Move move = draw(); score(move) > score(best)) best = move;
  }
  return best;
}

/// Where a move is the number of a cell.
inline std::vector<Move> moves_on(const Bits& cells) {
  std::vector<Move> moves;
  cells.for_each([&](int cell) { moves.push_back(Move{cell}); });
  return moves;
}

}  // namespace synth
