// A picture of a finite game's board, for the terminal and for SVG.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/side.hpp"
#include "kernel/games/move.hpp"

namespace synth {

struct Square {
  /// A dark stone is the first-named player's: Amy's, the Angel herself, or Black's.
  enum class Look : std::uint8_t { kAbsent, kFree, kBarred, kMarked, kDarkStone, kLightStone, kBurned };
  Look look = Look::kAbsent;
  /// What the terminal shows for the look, unless there is a label.
  char symbol = ' ';
  std::string label;
  /// Set where the square's place does not tell its name.
  std::string name;
};

/// Of a triangle.
struct Corner {
  double degrees = 0;
  /// The same, exactly.
  std::string words;
};

struct Board {
  /// On hexagons, Black joins the top to the bottom, or the left to the right. A list has no rows or columns.
  /// Heaps are one row of numbers. Those of a multiset have no columns.
  enum class Shape : std::uint8_t { kGrid, kHexDown, kHexAcross, kList, kHeaps };
  Shape shape = Shape::kGrid;
  std::string caption;
  /// Empty where the squares carry their names.
  std::vector<std::string> columns;
  std::vector<std::string> rows;
  int width = 0;
  /// Row by row.
  std::vector<Square> squares;
  std::map<Move, int> place;
  /// Of a graph that is drawn in a ring.
  std::vector<std::pair<Move, Move>> edges;
  /// Squares to join in a drawing.
  std::vector<std::pair<Move, Move>> ties;
  /// Where there are no squares, a drawing has these in place of the caption: named values, and A, B and C.
  std::vector<std::pair<std::string, std::string>> values;
  std::vector<Corner> corners;

  /// A short list is drawn in a ring, with its edges.
  [[nodiscard]] bool is_ring() const {
    constexpr int kMostInRing = 48;
    return shape == Shape::kList && width <= kMostInRing;
  }
  [[nodiscard]] int height() const { return width == 0 ? 0 : static_cast<int>(squares.size()) / width; }
  /// These do nothing for a move that is out of the picture.
  void set(Move move, Square::Look look, char symbol);
  void label(Move move, std::string_view text);
};

class Names;

Board grid_board(std::vector<std::string> columns, std::vector<std::string> rows);
Board heaps_board(std::string name, std::vector<std::string> columns, const std::vector<std::string>& sizes);
std::vector<std::string> number_labels(int first, int count);
/// A grid where every name is a letter and a number, and otherwise a list.
Board named_board(const Names& names);

}  // namespace synth
