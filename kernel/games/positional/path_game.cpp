#include "kernel/games/positional/path_game.hpp"

#include <set>

namespace synth {
namespace {

using Neighbours = std::vector<std::vector<Cell>>;

Neighbours with_borders(const PathGoal& goal, int cells) {
  Neighbours around = goal.neighbours(cells + 2);
  for (const Cell border : {cells, cells + 1}) {
    around[border] = border == cells ? goal.start : goal.end;
    for (const Cell cell : around[border]) around[cell].push_back(border);
  }
  return around;
}

/// A guess at the cells row by row, from a corner of the first border.
std::vector<Cell> rows_from(Cell corner, const PathGoal& goal, const Neighbours& around) {
  const std::size_t width = goal.start.size();
  std::vector<Cell> rows = {corner};
  std::set<Cell> placed = {corner};
  const auto beside = [&](Cell a, Cell b) { return std::ranges::count(around[a], b) > 0; };
  for (std::size_t at = 1; at < around.size(); ++at) {
    const std::vector<Cell>& candidates = around[rows[at < width ? at - 1 : at - width]];
    const auto next = std::ranges::find_if(candidates, [&](Cell cell) {
      if (placed.contains(cell)) return false;
      return at < width ? std::ranges::count(goal.start, cell) > 0
                        : (at + 1) % width == 0 || beside(cell, rows[at - width + 1]);
    });
    if (next == candidates.end()) break;
    placed.insert(rows.emplace_back(*next));
  }
  return rows;
}

/// The goal of the player who goes down these rows, or of the one who goes across.
PathGoal hex_goal(const std::vector<Cell>& rows, std::size_t width, bool down) {
  PathGoal goal;
  for (std::size_t at = 0; at < rows.size(); ++at) {
    const std::size_t column = at % width;
    const bool last_row = at + width >= rows.size();
    if (column + 1 < width) goal.edges.emplace_back(std::minmax(rows[at], rows[at + 1]));
    if (!last_row) goal.edges.emplace_back(std::minmax(rows[at], rows[at + width]));
    if (!last_row && column > 0) goal.edges.emplace_back(std::minmax(rows[at], rows[at + width - 1]));
    if (down ? at < width : column == 0) goal.start.push_back(rows[at]);
    if (down ? last_row : column + 1 == width) goal.end.push_back(rows[at]);
  }
  return goal;
}

template <class T>
bool same_members(const std::vector<T>& a, const std::vector<T>& b) {
  return std::set(a.begin(), a.end()) == std::set(b.begin(), b.end());
}

/// White's goal, where Black's is exactly that of a Hex board. Only that comparison needs to be trusted.
std::optional<PathGoal> crossing_goal(const PathGoal& goal, int cells) {
  const Neighbours around = goal.neighbours(cells);
  const std::size_t width = goal.start.size();
  for (const Cell corner : goal.start) {
    if (width < 2 || around[corner].size() > 2) continue;
    const std::vector<Cell> rows = rows_from(corner, goal, around);
    if (std::ssize(rows) != cells || rows.size() % width != 0) continue;
    const PathGoal down = hex_goal(rows, width, true);
    if (same_members(down.edges, goal.edges) && same_members(down.start, goal.start) &&
        same_members(down.end, goal.end))
      return hex_goal(rows, width, false);
  }
  return std::nullopt;
}

}  // namespace

std::optional<PathGame> PathGame::of(const Positional& game) {
  constexpr int kMostPathGameCells = 10'000;
  const PositionalRules& rules = *game.rules;
  const int cells = rules.cells.size();
  const int free = rules.free_cells().count();
  const bool path_alone = rules.sets[Colour::kBlack].empty() && rules.sets[Colour::kWhite].empty() &&
                          rules.first_moves.empty() && rules.path.possible() && !rules.path.joined;
  if (!path_alone || game.hero != Colour::kBlack || !game.bound || game.length() != free || free == 0 ||
      cells > kMostPathGameCells)
    return std::nullopt;
  for (int turn = 1; turn < free; ++turn) {
    if (rules.turns[turn] == rules.turns[turn - 1]) return std::nullopt;
  }
  const auto across = crossing_goal(rules.path, cells);
  return PathGame{cells,
                  {{with_borders(rules.path, cells), across ? with_borders(*across, cells) : Neighbours()}},
                  rules.initial,
                  rules.turns[0]};
}

}  // namespace synth
