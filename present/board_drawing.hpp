// A board in the terminal, and in SVG.
#pragma once

#include "base/svg.hpp"
#include "referees/board.hpp"

namespace synth {

std::string board_text(const Board& board, bool colour);
/// Draws it with its top left there, and returns its size.
Spot draw_board(Svg& svg, const Board& board, Spot corner);

}  // namespace synth
