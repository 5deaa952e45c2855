// A whole game as one formula, which is true exactly where the hero wins.
#pragma once

#include "encode/formula.hpp"
#include "encode/ply.hpp"

namespace synth {

/// How the notes of a file name the players and the cells.
struct Wording {
  Both<Side, std::string> player;
  std::function<std::string(Cell)> cell;
};

/// The plies chained into a QBF, with each move in binary. The arguments must outlive the result.
Blueprint unrolled(const Plies& plies, const Wording& wording);

/// The same without quantifiers: a copy of the rest of the game for each move of the foe.
Blueprint expanded(const Plies& plies, const Wording& wording);

}  // namespace synth
