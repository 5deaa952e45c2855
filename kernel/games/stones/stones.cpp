#include "kernel/games/stones/stones.hpp"

#include <fmt/format.h>

#include "base/errors.hpp"
#include "kernel/games/point.hpp"

namespace synth {

Bits Stones::open_cells() const {
  Bits open = Bits::full(graph->size());
  for (const Cell cell : blue) open.reset(cell);
  for (const Cell cell : red) {
    open.reset(cell);
    for (const Cell beside : graph->neighbours(cell)) open.reset(beside);
  }
  return open;
}

Cell Stones::parse_cell(std::string_view text) const {
  if (const auto cell = graph->names().find(board ? spell(parse_point(text)) : std::string(text))) return *cell;
  if (!board) throw InputError(quote(text) + " is not a vertex of the graph");
  throw InputError(fmt::format("{} is off the board, which runs from 0,0 to {},{}", quote(text), board->width - 1,
                               board->height - 1));
}

BoardSize parse_board(std::string_view text) {
  std::string plain = lower_case(text);
  constexpr std::string_view kTimes = "×";
  if (const std::size_t at = plain.find(kTimes); at != std::string::npos) plain.replace(at, kTimes.size(), "x");
  const std::size_t cross = plain.find('x');
  const auto side = [&](const std::string& digits) {
    const auto length = parse_integer(digits);
    if (!length) throw InputError(quote(text) + " is not a board: write 8 or 4x6");
    if (*length < 1 || *length > kMostBoardSide) {
      throw InputError(
          fmt::format("a board's sides run from 1 to {}, and {} is not such", kMostBoardSide, quote(text)));
    }
    return static_cast<int>(*length);
  };
  return {side(plain.substr(0, cross)), side(cross == std::string::npos ? plain : plain.substr(cross + 1))};
}

std::vector<BoardSize> tiling_blocks(BoardSize board) {
  constexpr int kLongestSide = 6;
  std::vector<BoardSize> blocks;
  for (int width = 2; width <= kLongestSide; ++width) {
    for (int height = 2; height <= kLongestSide; ++height) {
      if (board.width % width == 0 && board.height % height == 0 && width * height < board.width * board.height)
        blocks.push_back({width, height});
    }
  }
  std::ranges::stable_sort(blocks, {}, [](BoardSize block) { return block.width * block.height; });
  return blocks;
}

Stones stones_on(BoardSize board) {
  Names names;
  std::vector<Edge> edges;
  for (int y = 0; y < board.height; ++y) {
    for (int x = 0; x < board.width; ++x) {
      const Cell cell = names.add(spell({x, y}));
      for (const Point leap : {Point{1, 2}, Point{-1, 2}, Point{2, 1}, Point{-2, 1}}) {
        const Point to = Point{x, y} + leap;
        if (to.x >= 0 && to.x < board.width && to.y < board.height)
          edges.emplace_back(cell, (to.y * board.width) + to.x);
      }
    }
  }
  Stones game = stones_on(Graph(std::move(names), edges));
  game.board = board;
  return game;
}

Stones stones_on(Graph graph) {
  Stones game;
  game.graph = std::make_shared<const Graph>(std::move(graph));
  return game;
}

void place_stones(Stones& game, const std::vector<std::string>& red, const std::vector<std::string>& blue) {
  const auto cells = [&](const std::vector<std::string>& names) {
    Bits set(game.graph->size());
    for (const std::string& name : names) set.set(game.parse_cell(name));
    return set;
  };
  const Bits reds = cells(red);
  const Bits blues = cells(blue);
  if (const Cell both = (reds & blues).first(); both >= 0) {
    throw InputError(quote(game.graph->names()[both]) + " cannot be both red and blue");
  }
  game.red = reds.members();
  game.blue = blues.members();
}

}  // namespace synth
