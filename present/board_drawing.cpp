// Looks differ in shape and in lightness, so no picture depends on telling colours apart.
#include "present/board_drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "base/prose.hpp"
#include "base/text.hpp"

namespace synth {
namespace {

std::string terminal_face(const Square& square) {
  const std::string face = square.label.empty() ? std::string(1, square.symbol) : square.label;
  return square.name.empty() ? face : square.name + ":" + face;
}

std::string_view terminal_colour(Square::Look look) {
  constexpr std::array kCodes = {"0", "0", "2", "1;33", "1;31", "1;34", "1;35"};
  return kCodes[static_cast<int>(look)];
}

void draw_look(Svg& svg, const Square& square, Spot centre, double side) {
  const double reach = 0.3 * side;
  if (square.look == Square::Look::kDarkStone) svg.disc(centre, 1.2 * reach, R"(fill="#222")");
  if (square.look == Square::Look::kLightStone)
    svg.disc(centre, 1.2 * reach, R"(fill="white" stroke="#222" stroke-width="2")");
  if (square.look == Square::Look::kMarked && square.label.empty()) {
    svg.polygon({{centre.x - reach, centre.y},
                 {centre.x, centre.y - reach},
                 {centre.x + reach, centre.y},
                 {centre.x, centre.y + reach}},
                R"(fill="#005a9c")");
  }
  for (const double slope : {-1, 1}) {
    if (square.look != Square::Look::kBurned) break;
    svg.line({{centre.x - reach, centre.y - (slope * reach)}, {centre.x + reach, centre.y + (slope * reach)}},
             R"(stroke="#222" stroke-width="3")");
  }
}

void draw_words(Svg& svg, const Square& square, Spot centre, double side) {
  constexpr double kSize = 12;
  if (!square.name.empty())
    svg.text({centre.x - (side / 2) + 2, centre.y - (side / 2) + 9}, square.name, 9, R"(fill="#444")");
  if (square.label.empty()) return;
  const bool on_dark = square.look == Square::Look::kDarkStone;
  const Spot plate{(0.62 * kSize * text_width(square.label)) + 2, kSize + 1};
  if (square.look == Square::Look::kMarked)
    svg.box({centre.x - (plate.x / 2), centre.y - (plate.y / 2)}, plate, R"(rx="3" fill="#dcebf7")");
  svg.text({centre.x, centre.y + (0.35 * kSize)}, square.label, kSize,
           on_dark ? R"(text-anchor="middle" fill="white")" : kCentred);
}

bool is_hex(const Board& board) {
  return board.shape == Board::Shape::kHexDown || board.shape == Board::Shape::kHexAcross;
}

std::string list_text(const Board& board) {
  constexpr int kLineWidth = 90;
  std::string faces;
  for (const Square& square : board.squares) faces += terminal_face(square) + " ";
  std::string text = board.caption.empty() ? "" : "  " + board.caption + "\n";
  for (const std::string& line : wrapped(faces, kLineWidth)) text += "  " + line + '\n';
  return text;
}

std::string heaps_text(const Board& board) {
  std::string sizes;
  for (const Square& square : board.squares)
    sizes += (sizes.empty() ? "" : (board.columns.empty() ? ", " : " ")) + square.label;
  return fmt::format("  {} = {}\n", board.caption, board.columns.empty() ? "{" + sizes + "}" : sizes);
}

/// Where the squares go. A short list stands in a ring, and a long one in rows.
struct BoardLayout {
  static constexpr int kInRow = 12;
  const Board& board;
  Spot origin;
  double side;

  [[nodiscard]] int columns() const { return board.shape == Board::Shape::kList ? kInRow : board.width; }
  [[nodiscard]] double radius() const { return std::max(1.0, board.width / 3.2) * side; }
  [[nodiscard]] Spot at(double x, double y) const {
    if (!is_hex(board)) return {origin.x + ((x + 0.5) * side), origin.y + ((y + 0.5) * side)};
    return {origin.x + ((x + 0.5 + (y / 2)) * side), origin.y + ((0.7 + (y * std::numbers::sqrt3 / 2)) * side)};
  }
  [[nodiscard]] Spot centre(int index) const {
    const auto [y, x] = std::div(index, columns());
    const double angle = 2 * std::numbers::pi * index / board.width;
    return board.is_ring() ? at(radius() / side * (1 + std::sin(angle)), radius() / side * (1 - std::cos(angle)))
                           : at(x, y);
  }
  [[nodiscard]] Spot far_corner() const {
    const int rows = board.squares.empty() ? 0 : (static_cast<int>(board.squares.size()) + columns() - 1) / columns();
    return board.is_ring() ? at((2 * radius() / side) + 0.5, (2 * radius() / side) + 0.5)
                           : at(columns() - 0.5, rows - (is_hex(board) ? 0.2 : 0.5));
  }
};

/// With Black's borders dark, and White's light.
void draw_hexagon(Svg& svg, const BoardLayout& layout, int index, const std::string& style) {
  constexpr std::array<std::pair<int, int>, 6> kSteps = {{{1, -1}, {1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}}};
  const Board& board = layout.board;
  const Spot middle = layout.centre(index);
  std::vector<Spot> corners;
  for (int i = 0; i <= 6; ++i)
    corners.push_back({middle.x + (layout.side / std::numbers::sqrt3 * std::sin(i * std::numbers::pi / 3)),
                       middle.y - (layout.side / std::numbers::sqrt3 * std::cos(i * std::numbers::pi / 3))});
  svg.polygon(corners, style);
  for (std::size_t i = 0; const auto& [across, down] : kSteps) {
    const int x = (index % board.width) + across;
    const int y = (index / board.width) + down;
    const bool off_rows = y < 0 || y >= board.height();
    if (off_rows || x < 0 || x >= board.width)
      svg.line({corners[i], corners[i + 1]},
               fmt::format(R"(stroke="{}" stroke-width="4" stroke-linecap="round")",
                           off_rows == (board.shape == Board::Shape::kHexDown) ? "#222" : "#ccc"));
    ++i;
  }
}

Spot draw_squares(Svg& svg, const Board& board, Spot corner, std::vector<Area>& areas) {
  constexpr double kMargin = 26;
  double side = 28;
  for (const Square& square : board.squares) {
    side = std::max({side, 10 + (7.5 * text_width(square.label)),
                     square.name.empty() ? 0 : std::max(52.0, 6 + (5.5 * text_width(square.name)))});
  }
  const Spot origin{corner.x + kMargin, corner.y + kMargin};
  const BoardLayout layout{board, origin, side};
  const auto centre = [&](int index) { return layout.centre(index); };
  for (const auto& [from, to] : board.edges)
    svg.line({centre(board.place.at(from)), centre(board.place.at(to))}, R"(stroke="#777")");
  for (int x = 0; x < std::ssize(board.columns); ++x)
    svg.text({centre(x).x, origin.y - 6}, board.columns[x], 11, kCentred);
  for (int y = 0; y < std::ssize(board.rows); ++y)
    svg.text({centre(y * board.width).x - (side / 2) - 6, centre(y * board.width).y + 4}, board.rows[y], 11,
             kFlushRight);
  for (int index = 0; const Square& square : board.squares) {
    const Spot middle = centre(index++);
    if (square.look == Square::Look::kAbsent) continue;
    const double reach = (is_hex(board) ? 0.43 : 0.5) * side;
    areas.push_back({index - 1, std::nullopt, {middle.x - reach, middle.y - reach}, {2 * reach, 2 * reach}});
    const char* fill =
        square.look == Square::Look::kMarked ? "#dcebf7" : (square.look == Square::Look::kBarred ? "#bbb" : "white");
    const std::string style = fmt::format(R"(fill="{}" stroke="#999")", fill);
    if (is_hex(board)) {
      draw_hexagon(svg, layout, index - 1, style);
    } else {
      svg.box({middle.x - (side / 2), middle.y - (side / 2)}, {side, side},
              style + (board.shape == Board::Shape::kList ? R"( rx="8")" : ""));
    }
    draw_look(svg, square, middle, square.name.empty() ? side : 36);
  }
  for (const auto& [from, to] : board.ties)
    svg.line({centre(board.place.at(from)), centre(board.place.at(to))},
             R"(stroke="#005a9c" stroke-width="1.5" stroke-opacity="0.6")");
  for (int index = 0; const Square& square : board.squares) draw_words(svg, square, centre(index++), side);
  return {kMargin + layout.far_corner().x - origin.x, layout.far_corner().y - corner.y};
}

}  // namespace

std::string board_text(const Board& board, bool colour) {
  if (board.shape == Board::Shape::kList) return list_text(board);
  if (board.shape == Board::Shape::kHeaps) return heaps_text(board);
  int width = 1;
  int margin = 0;
  for (const Square& square : board.squares) width = std::max(width, text_width(terminal_face(square)));
  for (const std::string& column : board.columns) width = std::max(width, text_width(column));
  for (const std::string& row : board.rows) margin = std::max(margin, text_width(row));
  std::string text = board.caption.empty() ? "" : "  " + board.caption + "\n";
  if (!board.columns.empty()) text += std::string(margin + 3, ' ');
  for (const std::string& column : board.columns) text += fmt::format(" {:>{}}", column, width);
  if (!board.columns.empty()) text += '\n';
  for (int y = 0; y < board.height(); ++y) {
    text += board.rows.empty() ? " " : fmt::format("  {:>{}} ", board.rows[y], margin);
    if (is_hex(board)) text += std::string(static_cast<std::size_t>(y * (width + 1) / 2), ' ');
    for (int x = 0; x < board.width; ++x) {
      const Square& square = board.squares[(y * board.width) + x];
      const std::string face = terminal_face(square);
      text += std::string(1 + width - text_width(face), ' ') +
              (colour ? fmt::format("\033[{}m{}\033[0m", terminal_colour(square.look), face) : face);
    }
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

Spot draw_board(Svg& svg, const Board& board, Spot corner) {
  std::vector<Area> areas;
  return draw_board(svg, board, corner, areas);
}

Spot draw_board(Svg& svg, const Board& board, Spot corner, std::vector<Area>& areas) {
  constexpr double kCaptionWidth = 340;
  if (!board.corners.empty()) return draw_triangle(svg, board, corner, areas);
  if (!board.values.empty()) return draw_values(svg, board, corner);
  if (board.shape == Board::Shape::kHeaps) return draw_heaps(svg, board, corner, areas);
  const double caption_width = std::min(kCaptionWidth, 8.0 * text_width(board.caption));
  const double top = svg.paragraph({corner.x + 8, corner.y}, board.caption, 13, kCaptionWidth, R"(font-weight="bold")");
  const Spot size = board.squares.empty() ? Spot() : draw_squares(svg, board, {corner.x, corner.y + top}, areas);
  return {std::max(size.x, 8 + caption_width), top + size.y};
}

}  // namespace synth
