// A picture of a finite game's board, for the terminal and for SVG.
#pragma once

#include <map>

#include "base/svg.hpp"
#include "games/question.hpp"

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

struct Board {
  std::string caption;
  /// Empty where the squares carry their names.
  std::vector<std::string> columns;
  std::vector<std::string> rows;
  int width = 0;
  /// Row by row.
  std::vector<Square> squares;
  std::map<Move, int> place;
  /// Squares to join in a drawing.
  std::vector<std::pair<Move, Move>> ties;

  [[nodiscard]] int height() const { return width == 0 ? 0 : static_cast<int>(squares.size()) / width; }
  /// These do nothing for a move that is out of the picture.
  void set(Move move, Square::Look look, char symbol);
  void label(Move move, std::string_view text);
};

Board board_of(const Stones& game, const StonesReferee& referee);
/// A window around the Angel, by default a few jumps wide.
Board board_of(const Angel& game, const AngelReferee& referee, std::optional<int> radius = std::nullopt);
/// A grid where the cells are named like a1, and otherwise a list.
Board board_of(const Positional& game, const PositionalReferee& referee);

/// What the terminal's symbols mean.
std::string_view key_of(const Stones& game);
std::string_view key_of(const Angel& game);
std::string_view key_of(const Positional& game);

std::string board_text(const Board& board, bool colour);
/// Draws it with its top left there, and returns its size.
Spot draw_board(Svg& svg, const Board& board, Spot corner);

}  // namespace synth
