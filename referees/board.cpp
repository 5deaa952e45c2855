#include "referees/board.hpp"

#include <set>

#include "base/text.hpp"
#include "kernel/games/names.hpp"
#include "kernel/games/point.hpp"

namespace synth {

Board grid_board(std::vector<std::string> columns, std::vector<std::string> rows) {
  Board board{.columns = std::move(columns), .rows = std::move(rows)};
  board.width = static_cast<int>(board.columns.size());
  board.squares.resize(board.columns.size() * board.rows.size());
  return board;
}

Board heaps_board(std::string name, std::vector<std::string> columns, const std::vector<std::string>& sizes) {
  Board board{.shape = Board::Shape::kHeaps, .caption = std::move(name), .columns = std::move(columns)};
  board.width = static_cast<int>(sizes.size());
  for (const std::string& size : sizes) board.squares.push_back({Square::Look::kFree, '.', size});
  return board;
}

std::vector<std::string> number_labels(int first, int count) {
  std::vector<std::string> labels;
  for (int i = 0; i < count; ++i) labels.push_back(std::to_string(first + i));
  return labels;
}

namespace {

Board list_board(const Names& names) {
  Board board{.shape = Board::Shape::kList, .width = names.size()};
  board.squares.reserve(names.size());
  for (Cell cell = 0; cell < names.size(); ++cell) {
    board.place[Move{cell}] = cell;
    board.squares.push_back({.name = printable(names[cell])});
  }
  return board;
}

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
    board.place[Move{cell}] = ((points[cell].y - top.y) * board.width) + points[cell].x - left.x;
  return board;
}

}  // namespace

Board named_board(const Names& names) {
  auto lettered = lettered_board(names);
  return lettered ? *std::move(lettered) : list_board(names);
}

void Board::set(Move move, Square::Look look, char symbol) {
  if (!place.contains(move) || squares.empty()) return;
  squares[place[move]].look = look;
  squares[place[move]].symbol = symbol;
}

void Board::label(Move move, std::string_view text) {
  if (place.contains(move) && !squares.empty()) squares[place[move]].label = printable(text);
}

}  // namespace synth
