// The winner's replies, checked by playing out all that the loser can do. Play goes on round by round, on all threads.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "kernel/threats/board.hpp"

namespace synth::threats {

class Replies {
 public:
  /// Gives the winner's claim in each position of a batch. Batches are numbered from 0, and several threads ask at
  /// once.
  using Source = std::function<std::vector<int>(int batch, std::span<const Position>)>;

  /// The board must outlive it.
  explicit Replies(const Board& board) : board_(board) {}

  /// Returns the number of batches. Throws `Refusal` unless those claims win the game for that player.
  int show_win(int winner, const Source& source, int threads);
  /// Whether the mover has been shown to lose.
  [[nodiscard]] bool is_lost(const Position& now) const;

 private:
  using Positions = std::vector<Position>;

  [[nodiscard]] Positions next_round(const Positions& lost, int first_batch, const Source& source, int threads) const;
  void add_losers_moves(const Position& now, Positions& asked) const;
  void add_if_unwon(const Position& now, Positions& asked) const;
  void add_replies(int batch, const Positions& asked, const Source& source, Positions& lost) const;
  [[nodiscard]] bool is_hopeless(const Position& now) const;

  const Board& board_;
  /// By the number of free cells, in order: the standard forms of the loser's positions, but for hopeless ones.
  std::array<Positions, kWordBits + 1> lost_;
};

}  // namespace synth::threats
