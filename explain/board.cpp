#include "explain/board.hpp"

#include <cmath>

namespace synth {
namespace {

using Look = Square::Look;

Board grid_board(std::vector<std::string> columns, std::vector<std::string> rows) {
  Board board{.columns = std::move(columns), .rows = std::move(rows)};
  board.width = static_cast<int>(board.columns.size());
  board.squares.resize(board.columns.size() * board.rows.size());
  return board;
}

std::vector<std::string> number_labels(int first, int count) {
  std::vector<std::string> labels;
  for (int i = 0; i < count; ++i) labels.push_back(std::to_string(first + i));
  return labels;
}

Board list_board(const Names& names) {
  Board board{.width = std::clamp(static_cast<int>(std::ceil(std::sqrt(names.size()))), 1, 8)};
  board.squares.resize(static_cast<std::size_t>((names.size() + board.width - 1) / board.width) * board.width);
  for (Cell cell = 0; cell < names.size(); ++cell)
    board.squares[board.place[cell] = cell].name = printable(names[cell]);
  return board;
}

/// Nothing unless every name is a letter and a number, and no two share a square.
std::optional<Board> lettered_board(const Names& names) {
  constexpr Count kMostRow = 200;
  std::vector<Point> points;
  for (const std::string& name : names.all()) {
    const auto row = name.empty() ? std::nullopt : parse_integer(name.substr(1));
    if (!row || *row < 0 || *row > kMostRow || std::isalpha(static_cast<unsigned char>(name[0])) == 0)
      return std::nullopt;
    points.push_back({name[0], static_cast<int>(*row)});
  }
  if (points.empty() || std::set(points.begin(), points.end()).size() != points.size()) return std::nullopt;
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
  if (right.x - left.x > 'z' - 'a') return std::nullopt;
  std::vector<std::string> columns;
  for (int letter = left.x; letter <= right.x; ++letter) columns.emplace_back(1, static_cast<char>(letter));
  Board board = grid_board(columns, number_labels(top.y, bottom.y - top.y + 1));
  for (Cell cell = 0; cell < names.size(); ++cell)
    board.place[cell] = ((points[cell].y - top.y) * board.width) + points[cell].x - left.x;
  return board;
}

}  // namespace

void Board::set(Move move, Square::Look look, char symbol) {
  if (!place.contains(move)) return;
  squares[place[move]].look = look;
  squares[place[move]].symbol = symbol;
}

void Board::label(Move move, std::string_view text) {
  if (place.contains(move)) squares[place[move]].label = printable(text);
}

Board board_of(const Stones& game, const StonesReferee& referee) {
  Board board = game.board ? grid_board(number_labels(0, game.board->width), number_labels(0, game.board->height))
                           : list_board(game.graph->names());
  for (Cell cell = 0; cell < game.graph->size(); ++cell) {
    board.place[cell] = cell;
    board.set(cell, Look::kBarred, '-');
  }
  referee.amy_moves().for_each([&](Cell cell) { board.set(cell, Look::kFree, '.'); });
  referee.red().for_each([&](Cell cell) { board.set(cell, Look::kDarkStone, 'R'); });
  referee.blue().for_each([&](Cell cell) { board.set(cell, Look::kLightStone, 'B'); });
  return board;
}

Board board_of(const Angel& game, const AngelReferee& referee, std::optional<int> radius) {
  constexpr int kMostRadius = 8;
  const bool whole_box = !radius && game.box && *game.box <= kMostRadius;
  const int reach = whole_box ? *game.box : radius.value_or(std::min(kMostRadius, game.power + 3));
  const Point centre = whole_box ? Point{} : referee.current();
  Board board =
      grid_board(number_labels(centre.x - reach, (2 * reach) + 1), number_labels(centre.y - reach, (2 * reach) + 1));
  for_each_within(reach, [&](Point offset) {
    const Point square = centre + offset;
    board.place.emplace(pack(square), board.place.size());
    if (game.in_box(square))
      board.set(pack(square), referee.safe(square) ? Look::kFree : Look::kBurned, referee.safe(square) ? '.' : 'x');
  });
  board.set(referee.anchor(), Look::kDarkStone, referee.safe(referee.current()) ? 'A' : 'a');
  return board;
}

Board board_of(const Positional& game, const PositionalReferee& referee) {
  auto lettered = lettered_board(game.rules->cells);
  Board board = lettered ? *std::move(lettered) : list_board(game.rules->cells);
  for (Cell cell = 0; cell < game.rules->cells.size(); ++cell) board.set(cell, Look::kFree, '.');
  referee.stones(Colour::kBlack).for_each([&](Cell cell) { board.set(cell, Look::kDarkStone, 'B'); });
  referee.stones(Colour::kWhite).for_each([&](Cell cell) { board.set(cell, Look::kLightStone, 'W'); });
  return board;
}

std::string_view key_of(const Stones& game) {
  return game.board ? "A move is x,y: the column, then the row. R is Amy's red stone, B is Ben's blue one, and - is "
                      "barred to Amy."
                    : "A move is a vertex's name. R is Amy's red stone, B is Ben's blue one, and - is barred to Amy.";
}

std::string_view key_of(const Angel& /*game*/) {
  return "A move is x,y: the column, then the row. The Devil may also type pass. A is the Angel (a on a burned "
         "square), and x is burned.";
}

std::string_view key_of(const Positional& /*game*/) {
  return "A move is a cell's name. B is Black's stone, and W is White's.";
}

}  // namespace synth
