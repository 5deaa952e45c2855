// The counting rules of a positional game, and the moves that they leave worth answering.
#include "kernel/games/positional/arena.hpp"

namespace synth {
namespace {

/// The cells that meet every threat, which is a set that `run` moves would finish. After any other move, one is left.
Bits blocking_moves(const Prospects& waiting, int run, int cells) {
  Bits common = Bits::full(cells) - waiting.means.owned;
  for (const LiveSet& set : waiting.sets) {
    if (set.missing > run) continue;
    Bits members(cells);
    for (const Cell cell : waiting.cells(set)) members.set(cell);
    common &= members;
  }
  return common;
}

/// Drops the hero's moves that leave his potential below 1.
void drop_light_moves(const Prospects& hero, int cells, Bits& moves) {
  // A set that needs all his turns dies, unless he moves in it.
  const auto weight_if_ignored = [&](const LiveSet& set) {
    return set.missing < hero.means.turns ? potential_of(set.missing) : 0;
  };
  Potential after_pass = 0;
  for (const LiveSet& set : hero.sets) after_pass += weight_if_ignored(set);
  if (after_pass >= kPotentialOne) return;
  std::vector<Potential> after_move(cells, after_pass);
  for (const LiveSet& set : hero.sets) {
    const Potential gain = potential_of(set.missing - 1) - weight_if_ignored(set);
    for (const Cell cell : hero.cells(set)) after_move[cell] += hero.means.owned.test(cell) ? 0 : gain;
  }
  Bits(moves).for_each([&](Cell cell) {
    if (after_move[cell] < kPotentialOne) moves.reset(cell);
  });
}

}  // namespace

const Prospects& PositionalArena::prospects(const Position& position, Side side) {
  const auto with = [&](int index) { return Bits(plane(position.facts, index)); };
  const auto without = [&](int index) { return foe_has_sets() ? Bits::full(cells()) - with(index) : Bits(cells()); };
  const Bits owned = side == Side::kHero ? with(kHeroOwns) : without(kFoeDoesNotOwn);
  const Bits usable = side == Side::kHero ? with(kHeroMayUse) : without(kFoeMayNotUse);
  return finders_[side].find(position.ply, {owned, owned | usable, game_->turns_left[side][position.ply]});
}

Survey PositionalArena::survey(const Position& position, const Bits& answered) {
  const int ply = position.ply;
  if (ply >= plies()) return {ply > plies() ? Side::kHero : winner_at_end(), {}};
  if (exact(ply)) return {std::nullopt, opening() - answered};
  const Side side = mover(ply);

  // A set that is not live never will be, and the hero needs one.
  const Prospects& hero = prospects(position, Side::kHero);
  if (hero.sets.empty()) return {Side::kFoe, {}};
  // Erdős and Selfridge: she takes the heaviest cell, and his one move adds no more than that took away. So the
  // potential stays below the weight of a whole set.
  const bool potential_decides = game_->hero_moves_singly[ply] != 0;
  if (potential_decides && side == Side::kFoe && hero.potential() < kPotentialOne) return {Side::kFoe, {}};

  const Prospects& foe = prospects(position, Side::kFoe);
  const Prospects& moving = side == Side::kHero ? hero : foe;
  const Prospects& waiting = side == Side::kHero ? foe : hero;
  // Nobody interrupts a run of turns.
  if (moving.can_finish_in(game_->run[ply])) return {side, {}};
  // No move takes an owned cell away, so a whole set wins on its side's next turn.
  if (waiting.can_finish_in(0)) return {other(side), {}};

  const int next_run = game_->run[ply + 1];
  const bool threatened = game_->run[ply] == 1 && waiting.can_finish_in(next_run);
  // A move on a cell that no live set misses is a pass, and no move is worse than a pass.
  Bits moves = threatened ? blocking_moves(waiting, next_run, cells())
                          : (hero.used - hero.means.owned) | (foe.used - foe.means.owned);
  if (!threatened && potential_decides && side == Side::kHero) drop_light_moves(hero, cells(), moves);
  if (!moves.any()) return {other(side), {}};
  moves -= answered;
  if (!threatened && moves.any()) drop_dominated({&hero, &foe}, answered, moves);
  return {std::nullopt, moves};
}

/// A rival dominates a cell if every live set, of either side, that misses the cell misses the rival too. It is then at
/// least as good a move: after the cell, the other side plays as after the rival, with the two swapped.
void PositionalArena::drop_dominated(std::array<const Prospects*, 2> sides, const Bits& answered, Bits& moves) {
  std::vector<std::span<const Cell>> sets;
  sets.reserve(sides[0]->sets.size() + sides[1]->sets.size());
  missed_by_.resize(cells());
  for (auto& numbers : missed_by_) numbers.clear();
  for (const Prospects* side : sides) {
    for (const LiveSet& set : side->sets) {
      for (const Cell cell : side->cells(set)) {
        if (!side->means.owned.test(cell)) missed_by_[cell].push_back(static_cast<int>(sets.size()));
      }
      sets.push_back(side->cells(set));
    }
  }
  Bits(moves).for_each([&](Cell cell) {
    const std::vector<int>& own = missed_by_[cell];
    const auto stands_for_cell = [&](Cell rival) {
      // Cells that dominate each other must not excuse each other: an answered one stands for all, or else the lowest.
      const bool comes_first = answered.test(rival) || missed_by_[rival].size() > own.size() || rival < cell;
      return comes_first && std::ranges::includes(missed_by_[rival], own);
    };
    if (std::ranges::any_of(sets[own.front()], stands_for_cell)) moves.reset(cell);
  });
}

/// A side wins by its live sets alone, so it needs no other cell, and need not use a cell that it owns.
void PositionalArena::discard_useless(Position& position, Side side) {
  if (position.ply >= plies() || exact(position.ply) || (side == Side::kFoe && !foe_has_sets())) return;
  const Prospects& live = prospects(position, side);
  const Bits owned = live.used & live.means.owned;
  const Bits usable = live.used - owned;
  const auto put = [&](int index, const Bits& cells) {
    std::ranges::copy(cells.words(), plane(position.facts, index).begin());
  };
  if (side == Side::kHero) {
    put(kHeroOwns, owned);
    put(kHeroMayUse, usable);
  } else {
    put(kFoeDoesNotOwn, Bits::full(cells()) - owned);
    put(kFoeMayNotUse, Bits::full(cells()) - usable);
  }
}

PositionalArena::Remainder PositionalArena::beside_pairs(const Position& position, const Groups& pairs) {
  std::vector<Cell> partner(cells(), kPass);
  for (const auto& pair : pairs) {
    partner[pair[0]] = pair[1];
    partner[pair[1]] = pair[0];
  }
  const Prospects& hero = prospects(position, Side::kHero);
  const auto counts = [&](Cell cell) { return partner[cell] == kPass && !hero.means.owned.test(cell); };
  Remainder rest;
  std::vector<Potential> weights(cells());
  for (const LiveSet& set : hero.sets) {
    const auto in_missed_pair = [&](Cell cell) {
      return partner[cell] != kPass && !hero.means.owned.test(cell) && hero.misses(set, partner[cell]);
    };
    if (std::ranges::any_of(hero.cells(set), in_missed_pair)) continue;
    const Potential weight = potential_of(static_cast<int>(std::ranges::count_if(hero.cells(set), counts)));
    rest.potential += weight;
    for (const Cell cell : hero.cells(set)) weights[cell] += counts(cell) ? weight : 0;
  }
  for (Cell cell = 0; cell < cells(); ++cell) {
    if (weights[cell] > rest.heaviest_weight) rest = {rest.potential, cell, weights[cell]};
  }
  return rest;
}

}  // namespace synth
