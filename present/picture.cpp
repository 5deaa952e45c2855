#include "present/picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "present/board_drawing.hpp"

namespace synth {
namespace {

std::string part_id(std::size_t board, int square, std::optional<int> counter = std::nullopt) {
  return counter ? fmt::format("{}.{}.{}", board, square, *counter) : fmt::format("{}.{}", board, square);
}

std::string part_name(const Board& board, const Area& area) {
  if (!board.corners.empty()) return "triangle";
  if (!board.squares[area.square].name.empty()) return board.squares[area.square].name;
  const auto [row, column] = std::div(area.square, board.width);
  const std::string across = board.columns.empty() ? std::to_string(column + 1) : board.columns[column];
  if (area.counter) return fmt::format("{} {}, counter {}", board.caption, across, *area.counter + 1);
  if (board.height() == 1 || board.rows.empty()) return board.caption + " " + across;
  return fmt::format("column {}, row {}", across, board.rows[row]);
}

/// The members of a multiset have no places of their own, so they go by value.
bool is_multiset_board(const Board& board) { return board.shape == Board::Shape::kHeaps && board.columns.empty(); }

std::vector<int> squares_changed(const Board& before, const Board& after) {
  const bool by_value = is_multiset_board(before);
  const bool lines_up = before.columns == after.columns && before.squares.size() == after.squares.size();
  std::vector<int> changed;
  for (int i = 0; i < std::ssize(before.squares) && (by_value || lines_up); ++i) {
    const Square& old = before.squares[i];
    const auto copies_in = [&](const Board& board) {
      return std::ranges::count(board.squares, old.label, &Square::label);
    };
    const bool is_gone = by_value ? copies_in(after) < copies_in(before)
                                  : old.look != after.squares[i].look || old.label != after.squares[i].label;
    if (is_gone) changed.push_back(i);
  }
  return changed;
}

}  // namespace

Spot draw_boards(Svg& svg, const std::vector<Board>& boards, Spot corner, std::vector<Picture::Part>* parts) {
  Spot size;
  Spot next;
  for (std::size_t index = 0; index < boards.size(); ++index) {
    std::vector<Area> areas;
    const Spot drawn = draw_board(svg, boards[index], {corner.x + next.x, corner.y + next.y}, areas);
    size = {std::max(size.x, next.x + drawn.x), std::max(size.y, next.y + drawn.y)};
    // Triangles stand side by side, and other boards one below another.
    next = boards[index].corners.empty() ? Spot{0, size.y} : Spot{next.x + drawn.x, next.y};
    for (const Area& area : parts == nullptr ? std::vector<Area>() : areas)
      parts->push_back({part_id(index, area.square, area.counter), part_name(boards[index], area), area});
  }
  return size;
}

Picture picture_of(const std::vector<Board>& boards) {
  constexpr double kMargin = 8;
  Picture picture;
  Svg svg;
  const Spot size = draw_boards(svg, boards, {}, &picture.parts);
  picture.size = {std::ceil(size.x + kMargin), std::ceil(size.y + kMargin)};
  picture.svg = svg.document(picture.size, "A position");
  return picture;
}

std::vector<std::string> parts_named_by(Move move, const std::vector<Board>& boards) {
  for (std::size_t index = 0; index < boards.size(); ++index) {
    if (boards[index].place.contains(move)) return {part_id(index, boards[index].place.at(move))};
  }
  return {};
}

std::vector<std::string> parts_changed(const std::vector<Board>& before, const std::vector<Board>& after) {
  std::vector<std::string> ids;
  for (std::size_t index = 0; index < std::min(before.size(), after.size()); ++index) {
    for (const int square : squares_changed(before[index], after[index])) {
      const auto old_size = is_multiset_board(before[index]) ? std::nullopt : counters_in(before[index], square);
      const auto new_size = old_size ? counters_in(after[index], square) : std::nullopt;
      ids.push_back(part_id(index, square, new_size < old_size ? new_size : std::nullopt));
    }
  }
  return ids;
}

std::vector<std::string> parts_showing(Move move, const std::vector<Board>& before, const std::vector<Board>& after) {
  std::vector<std::string> ids;
  for (std::size_t index = 0; index < std::min(before.size(), after.size()); ++index) {
    // The Angel's window follows her.
    if (before[index].columns != after[index].columns || before[index].rows != after[index].rows)
      return parts_named_by(move, after);
    for (const int square : squares_changed(after[index], before[index])) ids.push_back(part_id(index, square));
  }
  // A stone also bars the cells around it, which are no part of the move.
  const std::vector<std::string> named = parts_named_by(move, after);
  const bool is_among = !named.empty() && std::ranges::count(ids, named[0]) > 0;
  return is_among || ids.empty() ? named : ids;
}

}  // namespace synth
