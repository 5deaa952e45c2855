// The boards that are not squares: heaps of counters, named values, and triangles.
#pragma once

#include "base/svg.hpp"
#include "referees/board.hpp"

namespace synth {

/// A part of a drawn board that can be clicked: a square, or one counter of a heap.
struct Area {
  int square = 0;
  /// From the bottom of the heap.
  std::optional<int> counter;
  Spot corner;
  Spot size;
};

/// The size of a heap that is drawn as counters. Nothing for any other square.
std::optional<int> counters_in(const Board& board, int square);

/// Each draws with its top left there, and returns its size.
Spot draw_heaps(Svg& svg, const Board& board, Spot corner, std::vector<Area>& areas);
Spot draw_values(Svg& svg, const Board& board, Spot corner);
Spot draw_triangle(Svg& svg, const Board& board, Spot corner, std::vector<Area>& areas);

}  // namespace synth
