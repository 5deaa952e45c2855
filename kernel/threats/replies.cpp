#include "kernel/threats/replies.hpp"

#include "base/poll.hpp"
#include "kernel/proofs/require.hpp"

namespace synth::threats {

void Replies::show_win(int winner, const Source& source) {
  winner == 0 ? show_won(board_.start(), source) : show_lost(board_.start(), source);
}

bool Replies::is_hopeless(const Position& now) const {
  return board_.is_hopeless(now, board_.threats(now, 1 - board_.mover(now)));
}

bool Replies::is_lost(const Position& now) const {
  return lost_.find(board_.standard(now).open) != sums::PartIndex::kAbsent || is_hopeless(now);
}

void Replies::show_won(const Position& now, const Source& source) {
  const int player = board_.mover(now);
  if (now.free() == 0) return require(board_.game().holder == player, "the board fills up, and that is no win");
  if (board_.winning_claims(now) != 0) return;
  const int cell = source(now);
  require((board_.available(now.free()) & only_cell(cell)) != 0, "a reply is no legal move");
  show_lost(now.after(player, cell), source);
}

/// A position is noted before its moves are tried. Those lead to fewer free cells, so they cannot lean on it.
void Replies::show_lost(const Position& now, const Source& source) {
  poll();
  if (is_hopeless(now)) return;
  const int known = lost_.size();
  if (lost_.add(board_.standard(now).open) < known) return;
  require(now.free() != 0, "the board fills up, and that is no win");
  require(board_.winning_claims(now) == 0, "a reply lets the other complete a set");
  for_each_cell(board_.available(now.free()), [&](int cell) { show_won(now.after(board_.mover(now), cell), source); });
}

}  // namespace synth::threats
