// The winner's replies, checked by playing out all that the loser can do.
#pragma once

#include <functional>

#include "kernel/sums/parts.hpp"
#include "kernel/threats/board.hpp"

namespace synth::threats {

class Replies {
 public:
  /// Gives the winner's claim, each time that one is needed.
  using Source = std::function<int(const Position&)>;

  /// The board must outlive it.
  explicit Replies(const Board& board) : board_(board) {}

  /// Throws `Refusal` unless those claims win the game for that player.
  void show_win(int winner, const Source& source);
  /// Whether the mover has been shown to lose.
  [[nodiscard]] bool is_lost(const Position& now) const;
  [[nodiscard]] int size() const { return lost_.size(); }

 private:
  void show_won(const Position& now, const Source& source);
  void show_lost(const Position& now, const Source& source);
  [[nodiscard]] bool is_hopeless(const Position& now) const;

  const Board& board_;
  sums::PartIndex lost_;
};

}  // namespace synth::threats
