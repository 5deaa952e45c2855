#include "kernel/games/positional/reduced.hpp"

#include "base/poll.hpp"
#include "kernel/games/positional/paths.hpp"

namespace synth {

ReducedGame::ReducedGame(const Positional& game) {
  const PositionalRules& rules = *game.rules;
  const auto has_won = [&](Side side) {
    return rules.has_won(game.colour(side), rules.initial_stones(game.colour(side)));
  };
  if (has_won(Side::kHero) || has_won(Side::kFoe)) {
    winner_at_end = winner_if(has_won(Side::kHero));
  } else {
    for (int ply = 0; ply < game.length(); ++ply) turns.push_back(game.side(rules.turns[ply]));
    while (!turns.empty() && turns.back() == Side::kFoe) turns.pop_back();
  }
  if (plies() > kMostPlies)
    throw Stopped(Reason::kMemory, "more plies than the limit of " + std::to_string(kMostPlies));
  turns_left.values.fill(std::vector<int>(plies() + 1));
  run.resize(plies() + 1);
  hero_moves_singly.assign(plies() + 1, 1);
  for (int ply = plies() - 1; ply >= 0; --ply) {
    for (const Side side : {Side::kHero, Side::kFoe})
      turns_left[side][ply] = turns_left[side][ply + 1] + (turns[ply] == side ? 1 : 0);
    run[ply] = 1 + (ply + 1 < plies() && turns[ply + 1] == turns[ply] ? run[ply + 1] : 0);
    hero_moves_singly[ply] = turns[ply] == Side::kHero && run[ply] > 1 ? 0 : hero_moves_singly[ply + 1];
  }
  if (plies() > 0) {
    keep_sets(game, Side::kHero);
    if (!sets[Side::kHero].empty()) keep_sets(game, Side::kFoe);
    Bits allowed(rules.cells.size());
    for (const Cell cell : rules.first_moves) allowed.set(cell);
    opening = (allowed & rules.free_cells()).members();
  }
  renumber(rules.cells.size());
}

void ReducedGame::keep_sets(const Positional& game, Side side) {
  const Colour colour = game.colour(side);
  const Bits own = game.rules->initial_stones(colour);
  const Bits blocked = game.rules->initial_stones(other(colour));
  const int stones = turns_left[side][0];
  game.rules->sets[colour].for_each([&](std::span<const Cell> set) {
    poll();
    if (std::ranges::any_of(set, [&](Cell cell) { return blocked.test(cell); })) return;
    std::vector<Cell> missing(set.begin(), set.end());
    std::erase_if(missing, [&](Cell cell) { return own.test(cell); });
    if (std::ssize(missing) <= stones) sets[side].add(std::move(missing));
  });
  if (colour == Colour::kBlack) list_paths(*game.rules, stones, sets[side]);
  sets[side].remove_repeats();
}

void ReducedGame::renumber(int file_cells) {
  Bits used(file_cells);
  for (const Cell cell : opening) used.set(cell);
  for (const SetFamily& family : sets.values) {
    family.for_each([&](std::span<const Cell> set) { std::ranges::for_each(set, [&](Cell cell) { used.set(cell); }); });
  }
  file_cell = used.members();
  arena_cell.assign(file_cells, kPass);
  for (Cell cell = 0; cell < cells(); ++cell) arena_cell[file_cell[cell]] = cell;
  if (cells() == file_cells) return;
  opening = compose(arena_cell, opening);
  for (SetFamily& family : sets.values) {
    SetFamily renamed;
    family.for_each([&](std::span<const Cell> set) { renamed.add(compose(arena_cell, {set.begin(), set.end()})); });
    family = std::move(renamed);
  }
}

}  // namespace synth
