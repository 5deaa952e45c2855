// The literal rules of a finite game, one move at a time. Nothing here is reduced or clever.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "base/random.hpp"

namespace synth {

/// The hero is the player whose win makes the answer true: Amy, the Angel, Mulan or Black.
enum class Side : std::uint8_t { kHero, kFoe };

constexpr Side other(Side side) { return side == Side::kHero ? Side::kFoe : Side::kHero; }
constexpr Side winner_if(bool answer) { return answer ? Side::kHero : Side::kFoe; }

/// A vertex, a cell, or a packed square of the plane.
using Move = std::int64_t;
/// The Devil's pass. From a strategy, it means that any legal move will do.
inline constexpr Move kNoMove = std::numeric_limits<Move>::min();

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
  [[nodiscard]] virtual Move some_move(Random& random, bool greedy) const = 0;
  /// What an arena counts its cells from: the Angel's square.
  [[nodiscard]] virtual Move anchor() const { return 0; }

  /// The move as the input spells it, and back. `parse` throws `InputError`.
  [[nodiscard]] virtual std::string spell(Move move) const = 0;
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

}  // namespace synth
