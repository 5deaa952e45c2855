// A depth-first search of a game of claims. It never makes a move that loses at once, and tries those first that make
// the most threats.
#pragma once

#include <string>
#include <vector>

#include "kernel/threats/board.hpp"

namespace synth::threats {

struct Solution {
  int winner = 0;
  /// As a certificate holds them.
  std::vector<std::string> replies;
};

Solution solve(const Board& board, int threads);

}  // namespace synth::threats
