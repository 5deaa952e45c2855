// The monotone games' templates, in words and pictures.
#include "kernel/templates/templates.hpp"

#include <fmt/format.h>

#include "kernel/games/kinds.hpp"
#include "kernel/games/positional/arena.hpp"
#include "kernel/games/stones/stones.hpp"
#include "kernel/templates/angel.hpp"
#include "present/explain.hpp"
#include "referees/angel.hpp"
#include "referees/positional.hpp"
#include "referees/stones.hpp"

namespace synth {
namespace {

/// The open cells of one colour of the chessboard, where they hold the whole reserve.
std::optional<std::vector<Cell>> whole_colour(const Stones& game, const Template& reserve) {
  if (!game.board || reserve.groups.empty() || reserve.groups[0].empty()) return std::nullopt;
  const auto colour = [width = game.board->width](Cell cell) { return ((cell / width) + (cell % width)) % 2; };
  const auto differs = [&](Cell cell) { return colour(cell) != colour(reserve.groups[0][0]); };
  if (std::ranges::any_of(reserve.groups, [&](const auto& group) { return std::ranges::any_of(group, differs); }))
    return std::nullopt;
  std::vector<Cell> cells = game.open_cells().members();
  std::erase_if(cells, differs);
  return cells;
}

/// The smallest block that, repeated, gives all the parts of an empty board.
std::optional<BoardSize> repeated_block(const Stones& game, const std::vector<std::vector<Cell>>& parts) {
  if (!game.board || !game.red.empty() || !game.blue.empty()) return std::nullopt;
  const auto [width, height] = *game.board;
  for (const BoardSize block : tiling_blocks(*game.board)) {
    std::map<std::vector<Cell>, int> copies;
    for (std::vector<Cell> part : parts) {
      const Cell corner =
          (part[0] / width / block.height * block.height * width) + (part[0] % width / block.width * block.width);
      for (Cell& cell : part)
        cell = cell >= corner && (cell - corner) % width < block.width && (cell - corner) / width < block.height
                   ? cell - corner
                   : -1;
      ++copies[part];
    }
    const auto in_every_block = [&, count = width * height / (block.width * block.height)](const auto& entry) {
      return entry.second == count && std::ranges::min(entry.first) >= 0;
    };
    if (std::ranges::all_of(copies, in_every_block)) return block;
  }
  return std::nullopt;
}

Section explain_reserve(const Stones& game, const Template& strategy) {
  Board board = board_of(game, StonesReferee(game));
  Count size = 0;
  for (const auto& group : strategy.groups) {
    for (const Cell cell : group) board.set(Move{cell}, Square::Look::kMarked, '#');
    size += std::ssize(group);
  }
  if (const auto cells = strategy.kind == kReserve ? whole_colour(game, strategy) : std::nullopt) {
    for (const Cell cell : *cells) board.set(Move{cell}, Square::Look::kMarked, '#');
    return {
        fmt::format("Amy keeps to the open cells of one colour, {} in all, as a knight's move always changes colour. "
                    "She takes any that is free. Ben spoils at most one a round, so she gets the {} that she needs.",
                    cells->size(), plural(game.need(), "stone")),
        {},
        {board}};
  }
  if (strategy.kind == kPairedReserve) {
    return {fmt::format("Amy keeps to the {} marked, each of which bars at most one other. She takes one that bars "
                        "none, if there is such, and so gets the {} that she needs.",
                        plural(size, "cell"), plural(game.need(), "stone")),
            {},
            {board}};
  }
  return {fmt::format(
              "Amy keeps to a reserve: the {} marked, no two of them {}. She takes any that is free. Ben spoils at "
              "most one a round, so she gets the {} that she needs.",
              plural(size, "cell"), game.board ? "a knight's move apart" : "adjacent", plural(game.need(), "stone")),
          {},
          {board}};
}

Section explain_partition(const Stones& game, const Template& strategy) {
  Board board = board_of(game, StonesReferee(game));
  auto parts = strategy.groups;
  for (auto& part : parts) std::ranges::sort(part);
  std::ranges::sort(parts);
  const auto count = std::ssize(parts);
  std::string where = "numbered below";
  if (const auto block = repeated_block(game, parts)) {
    const int width = game.board.value().width;
    where = fmt::format("by repeating this {}x{} block", block->width, block->height);
    std::erase_if(
        parts, [&](const auto& part) { return part[0] % width >= block->width || part[0] / width >= block->height; });
    board = grid_board(number_labels(0, block->width), number_labels(0, block->height));
    for (int i = 0; i < std::ssize(board.squares); ++i)
      board.place[Move{(i / block->width * width) + (i % block->width)}] = i;
  }
  for (int number = 1; const auto& part : parts) {
    char letter = 'a';
    for (const Cell cell : part) {
      board.set(Move{cell}, Square::Look::kMarked, '#');
      const auto mate =
          std::ranges::find_if(part, [&](Cell other) { return other != cell && !game.graph->adjacent(cell, other); });
      if (mate == part.end()) board.label(Move{cell}, std::to_string(number));
      if (mate == part.end() || *mate < cell) continue;
      for (const Cell end : {cell, *mate}) board.label(Move{end}, fmt::format("{}{}", number, letter));
      board.ties.emplace_back(Move{cell}, Move{*mate});
      letter = letter == 'z' ? 'a' : static_cast<char>(letter + 1);
    }
    ++number;
  }
  return {
      fmt::format("Ben splits the cells open to Amy into {}, {}. When she takes a cell, he takes the other "
                  "with the same label, if there is one. Her stone bars the rest of that part, so she gets at most one "
                  "stone a part, and she needs {}.",
                  plural(count, "part"), where, game.need()),
      {},
      {board}};
}

Section explain_layers(const Angel& game, const Template& strategy) {
  constexpr int kMostRadius = 64;
  auto layers = layers_of(strategy);
  layers.resize(game.bound.value());
  int radius = 0;
  for (const auto& layer : layers) {
    for (const Point square : layer) radius = std::clamp(norm(square), radius, kMostRadius);
  }
  Section section{
      fmt::format("In each round, the Angel jumps to any unburned square of that round's region, marked below. "
                  "One is always in reach: wherever she stands before round m, she reaches more than {0} squares "
                  "of its region, and the Devil has burned at most {0}.",
                  game.burns == 1 ? "m" : fmt::format("{}m", game.burns))};
  for (auto first = layers.begin(); first != layers.end();) {
    const auto end = std::find_if(first, layers.end(), [&](const auto& layer) { return layer != *first; });
    Board board = board_of(game, AngelReferee(game), radius);
    board.set(pack({}), game.unburned({}) ? Square::Look::kFree : Square::Look::kBurned, game.unburned({}) ? '.' : 'x');
    for (const Point square : *first) board.set(pack(square), Square::Look::kMarked, '#');
    board.caption = end - first == 1 ? fmt::format("Round {}", end - layers.begin())
                                     : fmt::format("Rounds {} to {}", first - layers.begin() + 1, end - layers.begin());
    section.boards.push_back(std::move(board));
    first = end;
  }
  return section;
}

Section explain_pairing(const Positional& game, const Template& strategy) {
  const auto arena = make_arena(game);
  Board board = board_of(game, PositionalReferee(game));
  const std::vector<Cell>& file_cell = arena->game().file_cell;
  for (const auto& pair : strategy.groups) {
    board.ties.emplace_back(Move{file_cell[pair[0]]}, Move{file_cell[pair[1]]});
    for (const Cell cell : pair) {
      board.set(Move{file_cell[cell]}, Square::Look::kMarked, '#');
      board.label(Move{file_cell[cell]}, std::to_string(board.ties.size()));
    }
  }
  const bool all_paired = arena->beside_pairs(arena->start(), strategy.groups).potential == 0;
  return {fmt::format("{0} plays a pairing: when {1} takes a numbered cell, {0} takes the other with that number. {2}",
                      name_of(other(game.hero)), name_of(game.hero),
                      all_paired ? "Each set that could be finished in time holds a pair."
                                 : "The sets that hold no pair are light enough to stop by their potential."),
          {},
          {board}};
}

Section explain_closed_form(const Stones& game, const Template& strategy, Side winner) {
  if (strategy.kind == kReserve || strategy.kind == kPairedReserve) return explain_reserve(game, strategy);
  if (strategy.kind == kPartition) return explain_partition(game, strategy);
  std::string text =
      fmt::format("Amy needs {} more, and has {} open. Ben takes one of those each round, so they run out.",
                  plural(game.need(), "stone"), plural(game.open_cells().count(), "cell"));
  if (!game.has_fuel())
    text = fmt::format("Amy needs {} more, and has fuel for {}.", plural(game.need(), "stone"), game.fuel.value());
  return {winner == Side::kHero ? "Amy has enough stones already." : text, {}, {board_of(game, StonesReferee(game))}};
}

Section explain_closed_form(const Angel& game, const Template& strategy, Side winner) {
  if (strategy.kind == kLayers) return explain_layers(game, strategy);
  return {winner == Side::kHero
              ? "The Angel jumps to any unburned square. Wherever she stands, she reaches more squares than are burned "
                "in the whole game."
              : "The Devil burns every square that the Angel can reach, row by row, before she can get further.",
          {},
          {board_of(game, AngelReferee(game))}};
}

Section explain_closed_form(const Positional& game, const Template& strategy, Side winner) {
  if (strategy.kind == kPairing) return explain_pairing(game, strategy);
  const PositionalReferee referee(game);
  std::string text =
      fmt::format("{} finishes a set on the next turn, and cannot be stopped.", name_of(game.colour(winner)));
  if (winner == Side::kFoe) {
    text = ReducedGame(game).sets[Side::kHero].empty()
               ? fmt::format("{} has no set that can be finished in time.", name_of(game.hero))
               : fmt::format(
                     "{} takes a win where there is one. Otherwise, give each of {}'s live sets the weight 1/2 for "
                     "each cell that it misses, multiplied together, and take the cell that carries the most weight. "
                     "The total stays below 1, which a whole set would weigh.",
                     name_of(other(game.hero)), name_of(game.hero));
  }
  if (const auto done = referee.completed()) text = fmt::format("{} has a whole set before play.", name_of(*done));
  return {text, {}, {board_of(game, referee)}};
}

}  // namespace

Section explain_template(const Question& question, const Template& strategy, Side winner) {
  return match(
      *question, [&](const auto& game) { return explain_closed_form(game, strategy, winner); },
      [](const CompiledGame& /*game*/) -> Section { throw std::logic_error("a compiled game has no templates"); });
}

}  // namespace synth
