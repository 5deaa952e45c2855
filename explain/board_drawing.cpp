// Looks differ in shape and in lightness, so no picture depends on telling colours apart.
#include "explain/board_drawing.hpp"

#include <fmt/format.h>

#include <array>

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

}  // namespace

std::string board_text(const Board& board, bool colour) {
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
  constexpr double kMargin = 26;
  double side = 28;
  for (const Square& square : board.squares) {
    side = std::max({side, 10 + (7.5 * text_width(square.label)),
                     square.name.empty() ? 0 : std::max(52.0, 6 + (5.5 * text_width(square.name)))});
  }
  const Spot origin{corner.x + kMargin, corner.y + kMargin + (board.caption.empty() ? 0 : 18)};
  const auto centre = [&](int index) {
    const auto [y, x] = std::div(index, board.width);
    return Spot{origin.x + ((x + 0.5) * side), origin.y + ((y + 0.5) * side)};
  };
  if (!board.caption.empty()) svg.text({origin.x, corner.y + 18}, board.caption, 13, R"(font-weight="bold")");
  for (int x = 0; x < std::ssize(board.columns); ++x)
    svg.text({centre(x).x, origin.y - 6}, board.columns[x], 11, kCentred);
  for (int y = 0; y < std::ssize(board.rows); ++y)
    svg.text({origin.x - 6, centre(y * board.width).y + 4}, board.rows[y], 11, kFlushRight);
  for (int index = 0; const Square& square : board.squares) {
    const Spot middle = centre(index++);
    if (square.look == Square::Look::kAbsent) continue;
    const char* fill =
        square.look == Square::Look::kMarked ? "#dcebf7" : (square.look == Square::Look::kBarred ? "#bbb" : "white");
    svg.box({middle.x - (side / 2), middle.y - (side / 2)}, {side, side},
            fmt::format(R"(fill="{}" stroke="#999")", fill));
    draw_look(svg, square, middle, square.name.empty() ? side : 36);
  }
  for (const auto& [from, to] : board.ties)
    svg.line({centre(board.place.at(from)), centre(board.place.at(to))},
             R"(stroke="#005a9c" stroke-width="1.5" stroke-opacity="0.6")");
  for (int index = 0; const Square& square : board.squares) draw_words(svg, square, centre(index++), side);
  return {kMargin + std::max(board.width * side, 8.0 * text_width(board.caption)),
          origin.y - corner.y + (board.height() * side)};
}

}  // namespace synth
