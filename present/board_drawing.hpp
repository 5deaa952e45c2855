// A board in the terminal, and in SVG.
#pragma once

#include "present/figures.hpp"

namespace synth {

std::string board_text(const Board& board, bool colour);
/// Draws it with its top left there, and returns its size.
Spot draw_board(Svg& svg, const Board& board, Spot corner);
/// The same, and adds where each square is.
Spot draw_board(Svg& svg, const Board& board, Spot corner, std::vector<Area>& areas);

}  // namespace synth
