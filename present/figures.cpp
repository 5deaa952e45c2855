#include "present/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/text.hpp"

namespace synth {
namespace {

constexpr double kFigureMargin = 8;
constexpr std::string_view kTileStyle = R"(rx="6" fill="#f3f5f7" stroke="#999")";

double width_of_words(const std::string& words, double size) { return 0.6 * size * text_width(words); }

/// A is at the top, above the side from B to C. The longest side is 1.
std::array<Spot, 3> unit_triangle(const std::vector<Corner>& corners) {
  const auto radians = [&](int corner) { return corners[corner].degrees * std::numbers::pi / 180; };
  const double longest = std::max({std::sin(radians(0)), std::sin(radians(1)), std::sin(radians(2)), 1e-12});
  const double base = std::sin(radians(0)) / longest;
  const double left = std::sin(radians(2)) / longest;
  return {{{left * std::cos(radians(1)), -left * std::sin(radians(1))}, {0, 0}, {base, 0}}};
}

}  // namespace

std::optional<int> counters_in(const Board& board, int square) {
  constexpr Count kMostCounters = 30;
  const auto size = board.shape == Board::Shape::kHeaps ? parse_integer(board.squares[square].label) : std::nullopt;
  return size && *size >= 0 && *size <= kMostCounters ? std::optional(static_cast<int>(*size)) : std::nullopt;
}

/// A heap lies along a row, so that the picture keeps its layout as counters go.
Spot draw_heaps(Svg& svg, const Board& board, Spot corner, std::vector<Area>& areas) {
  constexpr double kPitch = 28;
  constexpr double kGap = 6;
  constexpr int kInLine = 10;
  double left = corner.x + kFigureMargin;
  for (const std::string& column : board.columns)
    left = std::max(left, corner.x + kFigureMargin + width_of_words(column, 11) + kGap);
  double tile = kPitch;
  for (const Square& square : board.squares) tile = std::max(tile, 10 + width_of_words(square.label, 14));
  svg.text({corner.x + kFigureMargin, corner.y + 18}, board.caption, 13, R"(font-weight="bold")");
  Spot end{corner.x + kFigureMargin + width_of_words(board.caption, 14), corner.y + 26};
  for (int heap = 0; heap < board.width; ++heap) {
    const double top = end.y;
    if (!board.columns.empty()) svg.text({left - kGap, top + 18}, board.columns[heap], 11, kFlushRight);
    svg.box({left, top}, {tile, kPitch}, kTileStyle);
    svg.text({left + (tile / 2), top + 19}, board.squares[heap].label, 14, kCentred);
    const int counters = counters_in(board, heap).value_or(0);
    const int lines = std::max(1, (counters + kInLine - 1) / kInLine);
    const Spot size{tile + kGap + (std::min(counters, kInLine) * kPitch), lines * kPitch};
    // A multiset's heap is clicked as a whole.
    areas.push_back({heap, std::nullopt, {left, top}, board.columns.empty() ? size : Spot{tile, kPitch}});
    for (int counter = 0; counter < counters; ++counter) {
      const auto [line, place] = std::div(counter, kInLine);
      const Spot spot{left + tile + kGap + (place * kPitch), top + (line * kPitch)};
      svg.disc({spot.x + (kPitch / 2), spot.y + (kPitch / 2)}, 0.34 * kPitch, R"(fill="#444")");
      if (!board.columns.empty()) areas.push_back({heap, counter, spot, {kPitch, kPitch}});
    }
    end = {std::max(end.x, left + size.x), top + size.y + kGap};
  }
  return {end.x - corner.x, end.y - corner.y};
}

Spot draw_values(Svg& svg, const Board& board, Spot corner) {
  constexpr double kWidth = 300;
  constexpr double kHeight = 44;
  constexpr double kGap = 6;
  Spot at{kFigureMargin, kFigureMargin};
  double widest = 0;
  for (const auto& [name, value] : board.values) {
    const double width = std::ceil(std::max({kHeight, 14 + width_of_words(name, 11), 14 + width_of_words(value, 16)}));
    if (at.x > kFigureMargin && at.x + width > kWidth) at = {kFigureMargin, at.y + kHeight + kGap};
    const Spot tile{corner.x + at.x, corner.y + at.y};
    svg.box(tile, {width, kHeight}, kTileStyle);
    svg.text({tile.x + (width / 2), tile.y + 15}, name, 11, R"(text-anchor="middle" fill="#555")");
    svg.text({tile.x + (width / 2), tile.y + 35}, value, 16, kCentred);
    widest = std::max(widest, at.x + width);
    at.x += width + kGap;
  }
  return {widest, at.y + kHeight};
}

Spot draw_triangle(Svg& svg, const Board& board, Spot corner, std::vector<Area>& areas) {
  constexpr double kSide = 130;
  constexpr double kPad = 22;
  constexpr double kLine = 15;
  const std::array<Spot, 3> unit = unit_triangle(board.corners);
  const double least_x = std::min(0.0, unit[0].x);
  const double span = std::max(unit[0].x, unit[2].x) - least_x;
  const Spot origin{corner.x + kFigureMargin + kPad + (kSide * (((1 - span) / 2) - least_x)),
                    corner.y + kFigureMargin + kPad + (kSide * (1 - unit[0].y) / 2)};
  std::vector<Spot> spots;
  for (const Spot spot : unit) spots.push_back({origin.x + (kSide * spot.x), origin.y + (kSide * spot.y)});
  svg.polygon(spots, R"(fill="#dcebf7" stroke="#222" stroke-width="1.5" stroke-linejoin="round")");
  svg.text({spots[0].x, spots[0].y - 6}, "A", 13, kCentred);
  svg.text({spots[1].x - 7, spots[1].y + 13}, "B", 13, kCentred);
  svg.text({spots[2].x + 7, spots[2].y + 13}, "C", 13, kCentred);

  std::vector<std::string> lines;
  for (const Corner& one : board.corners) lines.push_back(fmt::format("{} = {}°", "ABC"[lines.size()], one.words));
  for (const auto& [name, value] : board.values) lines.push_back(fmt::format("{}: {}", name, value));
  Spot size{kSide + (2 * kPad), kSide + (2 * kPad)};
  for (const std::string& line : lines) {
    size = {std::max(size.x, kPad + width_of_words(line, 12)), size.y + kLine};
    svg.text({corner.x + kFigureMargin + kPad, corner.y + size.y}, line, 12);
  }
  areas.push_back({0, std::nullopt, {corner.x + kFigureMargin, corner.y + kFigureMargin}, size});
  return {size.x + kFigureMargin, size.y + kFigureMargin};
}

}  // namespace synth
