#include "brute_force.hpp"

namespace synth::test {
namespace {

Names numbered_names(int count) {
  Names names;
  for (int i = 0; i < count; ++i) names.add("v" + std::to_string(i));
  return names;
}

std::vector<Cell> some_cells(Random& random, int cells, int count) {
  std::vector<Cell> all = identity(cells);
  random.shuffle(all);
  all.resize(std::min(cells, count));
  return all;
}

std::vector<Edge> some_edges(Random& random, int cells, int one_in) {
  std::vector<Edge> edges;
  for (Cell a = 0; a < cells; ++a) {
    for (Cell b = 0; b < a; ++b) {
      if (random.one_in(one_in)) edges.emplace_back(a, b);
    }
  }
  return edges;
}

PositionalRules random_rules(Random& random) {
  PositionalRules rules;
  const int cells = random.between(1, 8);
  rules.cells = numbered_names(cells);
  const bool doubles = random.one_in(3);
  Colour turn = random.one_in(4) ? Colour::kWhite : Colour::kBlack;
  for (int time = random.between(cells / 2, cells + 1); time > 0; --time) {
    rules.turns.push_back(turn);
    if (!doubles || random.one_in(2)) turn = other(turn);
  }
  // Rotating each set gives the game symmetries.
  const int rotations = random.one_in(3) ? cells : 1;
  for (const Colour colour : {Colour::kBlack, Colour::kWhite}) {
    for (int sets = colour == Colour::kWhite && random.one_in(2) ? 0 : random.between(0, rotations > 1 ? 2 : 9);
         sets > 0; --sets) {
      std::vector<Cell> set = some_cells(random, cells, random.one_in(12) ? 1 : random.between(2, 4));
      for (int turned = 0; turned < rotations; ++turned) {
        for (Cell& cell : set) cell = (cell + 1) % cells;
        rules.sets[colour].add(set);
      }
    }
    if (random.one_in(4)) rules.initial[colour] = some_cells(random, cells, 1);
  }
  if (random.one_in(4))
    rules.path = {some_edges(random, cells, 3), some_cells(random, cells, 2), some_cells(random, cells, 2)};
  if (random.one_in(4)) rules.first_moves = some_cells(random, cells, random.between(1, 3));
  return rules;
}

}  // namespace

int share_of(int count) {
  const char* percent = std::getenv("SYNTH_TEST_SHARE");
  return percent == nullptr ? count : static_cast<int>(count * parse_integer(percent).value() / 100);
}

Stones random_stones(Random& random) {
  const int vertices = random.between(1, 9);
  Stones game = random.one_in(2)
                    ? stones_on(BoardSize{random.between(1, 4), random.between(1, 3)})
                    : stones_on(Graph(numbered_names(vertices), some_edges(random, vertices, random.between(2, 5))));
  const int cells = game.graph->size();
  for (const Cell cell :
       some_cells(random, cells, random.between(cells > 9 ? 2 : 0, random.one_in(8) ? cells + 2 : 3))) {
    (random.one_in(3) ? game.red : game.blue).push_back(cell);
  }
  game.bound = std::ssize(game.red) + random.between(game.red.empty() ? 0 : -1, 1 + (cells / 3));
  if (random.one_in(4)) game.fuel = random.between(0, 4);
  return game;
}

Angel random_angel(Random& random) {
  Angel game{random.between(0, 4) / 2 + (random.one_in(2) ? 0 : 1), random.between(0, 2)};
  game.bound = random.between(0, 4);
  game.power = std::min(game.power, 2);
  // The box, or else the burns, keep the brute force small.
  if (game.power == 2 || game.bound > 2 || random.one_in(2)) game.box = random.one_in(6) ? 0 : 1;
  if (game.box == 1 && game.power == 1 && game.burns == 1 && game.bound < 4 && random.one_in(2)) game.box = 2;
  const int rarity = game.box == 1 ? 4 : 2;
  for_each_within(2, [&](Point square) {
    if (random.one_in(rarity) || (game.box != 1 && random.one_in(3))) game.burned.insert(square);
  });
  return game;
}

Positional random_positional(Random& random) {
  PositionalRules rules = random_rules(random);
  while (rules.contradiction()) rules = random_rules(random);
  const Positional game{std::move(rules), random.one_in(4) ? Colour::kWhite : Colour::kBlack};
  return with_bound(game, game.last_bound());
}

}  // namespace synth::test
