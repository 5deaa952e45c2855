#include "kernel/games/positional/rules.hpp"

#include <unordered_set>

#include "base/poll.hpp"

namespace synth {
namespace {

bool has_path(const PathGoal& goal, const Bits& stones, int cells) {
  if (goal.joined || !goal.possible()) return goal.joined;
  const auto neighbours = goal.neighbours(cells);
  Bits reached(cells);
  for (std::vector<Cell> todo = goal.start; !todo.empty();) {
    const Cell cell = todo.back();
    todo.pop_back();
    if (!stones.test(cell) || reached.test(cell)) continue;
    reached.set(cell);
    todo.insert(todo.end(), neighbours[cell].begin(), neighbours[cell].end());
  }
  return std::ranges::any_of(goal.end, [&](Cell cell) { return reached.test(cell); });
}

}  // namespace

void SetFamily::add(std::vector<Cell> set) {
  std::ranges::sort(set);
  cells_.insert(cells_.end(), set.begin(), std::unique(set.begin(), set.end()));
  starts_.push_back(cells_.size());
}

void SetFamily::remove_repeats() {
  SetFamily distinct;
  std::unordered_set<std::string_view> seen(size());
  for_each([&](std::span<const Cell> set) {
    poll();
    if (!seen.emplace(reinterpret_cast<const char*>(set.data()), set.size_bytes()).second) return;
    distinct.cells_.insert(distinct.cells_.end(), set.begin(), set.end());
    distinct.starts_.push_back(distinct.cells_.size());
  });
  *this = std::move(distinct);
}

std::vector<std::vector<Cell>> PathGoal::neighbours(int cells) const {
  std::vector<std::vector<Cell>> around(cells);
  for (const auto& [a, b] : edges) {
    around[a].push_back(b);
    around[b].push_back(a);
  }
  return around;
}

Bits PositionalRules::initial_stones(Colour colour) const {
  Bits stones(cells.size());
  for (const Cell cell : initial[colour]) stones.set(cell);
  return stones;
}

Bits PositionalRules::free_cells() const {
  return Bits::full(cells.size()) - initial_stones(Colour::kBlack) - initial_stones(Colour::kWhite);
}

bool PositionalRules::has_won(Colour colour, const Bits& stones) const {
  for (std::size_t i = 0; i < sets[colour].size(); ++i) {
    if (std::ranges::all_of(sets[colour][i], [&](Cell cell) { return stones.test(cell); })) return true;
  }
  return colour == Colour::kBlack && has_path(path, stones, cells.size());
}

std::optional<std::string> PositionalRules::contradiction() const {
  const Bits black = initial_stones(Colour::kBlack);
  const Bits white = initial_stones(Colour::kWhite);
  if (const Cell both = (black & white).first(); both >= 0) return "both players own " + quote(cells[both]);
  const bool black_has_won = has_won(Colour::kBlack, black);
  const bool white_has_won = has_won(Colour::kWhite, white);
  if (black_has_won && white_has_won) return "both players have won before play";
  const auto taken = [&](Cell cell) { return black.test(cell) || white.test(cell); };
  if (!black_has_won && !white_has_won && length() > 0 && !first_moves.empty() &&
      std::ranges::all_of(first_moves, taken)) {
    return "every cell of #firstmoves is taken before play";
  }
  return std::nullopt;
}

}  // namespace synth
