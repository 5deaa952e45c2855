#include "brute_force.hpp"

#include <map>

namespace synth::test {
namespace {

using Mask = std::uint32_t;

Mask mask_of(std::span<const Cell> cells) {
  Mask mask = 0;
  for (const Cell cell : cells) mask |= Mask{1} << cell;
  return mask;
}

bool holds(Mask mask, Cell cell) { return ((mask >> cell) & 1) != 0; }

struct StonesStatement {
  const Stones& game;
  std::map<std::pair<Mask, Mask>, bool> known;

  [[nodiscard]] bool adjacent(Cell a, Cell b) const {
    if (!game.board) return game.graph->adjacent(a, b);
    const int dx = (a % game.board->width) - (b % game.board->width);
    const int dy = (a / game.board->width) - (b / game.board->width);
    return (dx * dx) + (dy * dy) == 5;
  }

  bool after_move(Count fuel, Mask red, Mask blue) {
    bool ben_can_move = false;
    for (Cell b = 0; b < game.graph->size(); ++b) {
      if (holds(red | blue, b)) continue;
      ben_can_move = true;
      if (!can_ensure(fuel, red, blue | (Mask{1} << b))) return false;
    }
    return ben_can_move || std::popcount(red) >= game.bound.value();
  }

  bool can_ensure(Count fuel, Mask red, Mask blue) {
    // Once she has enough, each constructor keeps it so.
    if (std::popcount(red) >= game.bound.value()) return true;
    if (fuel == 0) return false;
    if (const auto entry = known.find({red, blue}); entry != known.end()) return entry->second;
    bool wins = false;
    for (Cell a = 0; a < game.graph->size() && !wins; ++a) {
      bool allowed = !holds(red | blue, a);
      for (Cell r = 0; r < game.graph->size(); ++r) allowed = allowed && !(holds(red, r) && adjacent(a, r));
      wins = allowed && after_move(fuel - 1, red | (Mask{1} << a), blue);
    }
    return known[{red, blue}] = wins;
  }
};

struct AngelStatement {
  const Angel& game;
  std::map<std::tuple<Point, std::set<Point>, Count, int>, bool> known;

  bool safe(Point at, const std::set<Point>& burned, Count rounds, int burns) {
    if (rounds == 0) return true;
    const auto key = std::tuple(at, burned, rounds, burns);
    if (const auto entry = known.find(key); entry != known.end()) return entry->second;
    bool wins = burns > 0 && safe(at, burned, rounds, burns - 1);
    const int reach = burns == 0 ? game.power : game.power * static_cast<int>(rounds);
    for_each_within(reach, [&](Point step) {
      const Point square = at + step;
      if (burned.contains(square) || (game.box && norm(square) > *game.box)) return;
      if (burns == 0) {
        wins = wins || safe(square, burned, rounds - 1, game.burns);
      } else if (wins) {
        std::set<Point> more = burned;
        more.insert(square);
        wins = safe(at, more, rounds, burns - 1);
      }
    });
    return known[key] = wins;
  }
};

struct PositionalStatement {
  const Positional& game;
  const PositionalRules& rules = *game.rules;
  std::map<std::pair<Mask, Mask>, bool> known;

  [[nodiscard]] bool complete(Colour colour, Mask stones) const {
    bool found = false;
    rules.sets[colour].for_each([&](std::span<const Cell> set) { found = found || (mask_of(set) & ~stones) == 0; });
    if (found || colour == Colour::kWhite) return found;
    Mask reached = mask_of(rules.path.start) & stones;
    for (int step = 0; step < rules.cells.size(); ++step) {
      for (const auto& [a, b] : rules.path.edges) {
        if (holds(reached, a) || holds(reached, b)) reached |= ((Mask{1} << a) | (Mask{1} << b)) & stones;
      }
    }
    return rules.path.joined || (reached & mask_of(rules.path.end)) != 0;
  }

  bool hero_wins(std::size_t time, Mask hero, Mask foe) {
    if (complete(game.hero, hero)) return true;
    if (complete(other(game.hero), foe) || time == rules.turns.size() || std::cmp_equal(time, game.bound.value()))
      return false;
    if (std::popcount(hero | foe) == rules.cells.size()) return false;
    if (const auto entry = known.find({hero, foe}); entry != known.end()) return entry->second;
    const bool hero_moves = rules.turns[time] == game.hero;
    const Mask allowed =
        (time == 0 && !rules.first_moves.empty() ? mask_of(rules.first_moves) : ~Mask{0}) & ~(hero | foe);
    bool wins = !hero_moves;
    for (Cell cell = 0; cell < rules.cells.size() && wins != hero_moves; ++cell) {
      const Mask stone = Mask{1} << cell;
      if (holds(allowed, cell))
        wins = hero_moves ? hero_wins(time + 1, hero | stone, foe) : hero_wins(time + 1, hero, foe | stone);
    }
    return known[{hero, foe}] = wins;
  }
};

}  // namespace

bool brute_force(const Stones& game) {
  return StonesStatement{game}.can_ensure(game.fuel.value_or(game.graph->size()), mask_of(game.red),
                                          mask_of(game.blue));
}

bool brute_force(const Angel& game) {
  return AngelStatement{game}.safe({}, game.burned, game.bound.value(), game.burns);
}

bool brute_force(const Positional& game) {
  return PositionalStatement{game}.hero_wins(0, mask_of(game.rules->initial[game.hero]),
                                             mask_of(game.rules->initial[other(game.hero)]));
}

}  // namespace synth::test
