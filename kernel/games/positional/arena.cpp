#include "kernel/games/positional/arena.hpp"

namespace synth {
namespace {

bool keeps_family(const SetFamily& family, const Symmetry& symmetry) {
  SetFamily both = family;
  family.for_each([&](std::span<const Cell> set) { both.add(compose(symmetry, {set.begin(), set.end()})); });
  both.remove_repeats();
  return both.size() == family.size();
}

}  // namespace

PositionalArena::PositionalArena(std::shared_ptr<const ReducedGame> game)
    : Arena({.cells = game->cells(),
             .planes = game->sets[Side::kFoe].empty() ? 2 : 4,
             .plies = game->cells() == 0 ? 0 : game->plies(),
             .winner_at_end = game->winner_at_end}),
      game_(std::move(game)),
      finders_{{ProspectFinder(game_->sets[Side::kHero]), ProspectFinder(game_->sets[Side::kFoe])}} {}

Bits PositionalArena::opening() const {
  Bits moves(cells());
  for (const Cell cell : game_->opening) moves.set(cell);
  return moves;
}

Position PositionalArena::start() const {
  Position position{0, Bits(fact_bits())};
  const Bits all = Bits::full(cells());
  position.facts.add_range(fact(kHeroMayUse, 0), all, 0, cells());
  if (foe_has_sets()) position.facts.add_range(fact(kFoeDoesNotOwn, 0), all, 0, cells());
  return position;
}

bool PositionalArena::legal(const Position& position, Cell move) const {
  return !exact(position.ply) || std::ranges::binary_search(game_->opening, move);
}

Position PositionalArena::play(const Position& position, Cell move) const {
  Position next{position.ply + 1, position.facts};
  if (move == kPass) return next;
  Bits& facts = next.facts;
  const Side side = mover(position.ply);
  if (side == Side::kHero) {
    if (facts.test(fact(kHeroMayUse, move))) facts.set(fact(kHeroOwns, move));
    if (foe_has_sets()) facts.set(fact(kFoeMayNotUse, move));
  } else {
    facts.reset(fact(kHeroMayUse, move));
    if (foe_has_sets() && !facts.test(fact(kFoeMayNotUse, move))) facts.reset(fact(kFoeDoesNotOwn, move));
  }
  if (exact(position.ply)) {
    game_->sets[side].for_each([&](std::span<const Cell> set) {
      if (set.size() == 1 && set[0] == move) next.ply = plies() + (side == Side::kHero ? 1 : 0);
    });
  }
  return next;
}

Bits PositionalArena::zone(const Bits& lemma, Side winner) const {
  if (winner == Side::kHero) {
    Bits needed(plane(lemma, kHeroMayUse));
    return foe_has_sets() ? needed | Bits(plane(lemma, kFoeDoesNotOwn)) : needed;
  }
  Bits conceded(plane(lemma, kHeroOwns));
  if (foe_has_sets()) conceded &= Bits(plane(lemma, kFoeMayNotUse));
  return Bits::full(cells()) - conceded;
}

bool PositionalArena::keeps_rules(const Symmetry& symmetry) const {
  return std::ranges::all_of(game_->opening,
                             [&](Cell cell) { return std::ranges::binary_search(game_->opening, symmetry[cell]); }) &&
         keeps_family(game_->sets[Side::kHero], symmetry) && keeps_family(game_->sets[Side::kFoe], symmetry);
}

std::unique_ptr<PositionalArena> make_arena(const Positional& game) {
  return std::make_unique<PositionalArena>(std::make_shared<const ReducedGame>(game));
}

}  // namespace synth
