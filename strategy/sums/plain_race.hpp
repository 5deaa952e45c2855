// A proof of a race, unfolded for a checker that knows no spare moves, guards or cells, as that of
// export/lean/races.lean.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "kernel/sums/losses.hpp"

namespace synth::sums {

/// The winner's reply, and why it wins.
struct PlainReply {
  /// The loser's move that it answers.
  int move = 0;
  int reply = 0;
  /// The position's image under the symmetry is no worse for the winner than this earlier lemma. With none, he is sure
  /// of as many moves as the loser could make.
  std::optional<int> lemma;
  int symmetry = 0;
};

/// The loser is to move, and each of his moves has a reply.
struct PlainLemma {
  std::array<Word, 2> live{};
  std::vector<PlainReply> replies;
};

/// The last is the first position. If the winner starts, it has just his move. Nothing past so many replies in all.
std::optional<std::vector<PlainLemma>> plain_lemmas(Reserves& reserves, const Losses& losses, int winner, Count most);

}  // namespace synth::sums
