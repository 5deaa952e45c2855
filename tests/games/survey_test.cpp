// What the checker takes from an arena on trust, against brute force on arbitrary sets of facts.
#include "brute_force.hpp"
#include "synth/positional/counting_arena.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

/// The arena's moves, searched in full with no counting rule.
class BareArena {
 public:
  explicit BareArena(Arena& arena) : arena_(arena), positional_(dynamic_cast<PositionalArena*>(&arena)) {}

  Side winner(const Position& position) {
    if (position.ply >= arena_.plies()) return position.ply > arena_.plies() ? Side::kHero : arena_.winner_at_end();
    const auto key = std::pair(position.ply, position.facts.members());
    if (const auto entry = known_.find(key); entry != known_.end()) return entry->second;
    const Side mover = arena_.mover(position.ply);
    for (Cell move = kPass; move < arena_.cells(); ++move) {
      if (arena_.legal(position, move) && after(position, move) == mover) return known_[key] = mover;
    }
    return known_[key] = other(mover);
  }

  Side after(const Position& position, Cell move) {
    const Position next = arena_.play(position, move);
    const Side mover = arena_.mover(position.ply);
    return !arena_.exact(position.ply) && owns_set(next, mover) ? mover : winner(next);
  }

 private:
  [[nodiscard]] bool owns_set(const Position& position, Side side) const {
    bool owns = false;
    if (positional_ == nullptr) return false;
    positional_->game().sets[side].for_each([&](std::span<const Cell> set) {
      owns = owns || std::ranges::all_of(set, [&](Cell cell) {
               return side == Side::kHero ? position.facts.test(arena_.fact(kHeroOwns, cell))
                                          : !position.facts.test(arena_.fact(kFoeDoesNotOwn, cell));
             });
    });
    return owns;
  }

  Arena& arena_;
  const PositionalArena* positional_;
  std::map<std::pair<int, std::vector<int>>, Side> known_;
};

/// Facts vary only on a few cells, so that a wide board stays within reach. Elsewhere nobody has anything.
Position arbitrary_position(const Arena& arena, Random& random) {
  Position position{random.between(arena.exact(0) ? 1 : 0, arena.plies()), Bits(arena.fact_bits())};
  Symmetry cells = identity(arena.cells());
  random.shuffle(cells);
  if (arena.cells() > 25 && arena.planes() > 1) std::ranges::sort(cells, std::greater());
  for (int rank = 0; const Cell cell : cells) {
    const bool varies = rank++ < 9;
    for (int plane = 0; plane < arena.planes(); ++plane) {
      const bool usual = plane == kHeroMayUse || plane == kFoeDoesNotOwn || arena.planes() == 1;
      if (varies ? usual != random.one_in(4) : plane > kHeroMayUse) position.facts.set(arena.fact(plane, cell));
    }
  }
  return position;
}

void compare_survey(Arena& arena, BareArena& bare, const Position& position, Random& random) {
  const Side truth = bare.winner(position);
  Bits answered(arena.cells());
  for (Cell cell = 0; cell < arena.cells() && position.ply < arena.plies(); ++cell) {
    if (random.one_in(4) && arena.legal(position, cell) && bare.after(position, cell) != arena.mover(position.ply))
      answered.set(cell);
  }
  const Survey survey = arena.survey(position, answered);
  if (survey.winner) {
    REQUIRE(survey.winner == truth);
  } else {
    const Side mover = arena.mover(position.ply);
    const auto wins = [&](Cell move) { return bare.after(position, move) == mover; };
    REQUIRE(std::ranges::any_of(survey.moves.members(), wins) == (truth == mover));
  }
  for (const Side side : {Side::kHero, Side::kFoe}) {
    Position plain = position;
    arena.discard_useless(plain, side);
    REQUIRE(bare.winner(plain) == truth);
  }
}

/// A lemma that a pass reaches is reached by each move outside its zone, and more facts never hurt the hero.
void compare_zone(Arena& arena, BareArena& bare, const Position& position, Random& random) {
  if (position.ply >= arena.plies() || !arena.legal(position, kPass)) return;
  const Side winner = other(arena.mover(position.ply));
  Position lemma = arena.play(position, kPass);
  for (const int fact : (winner == Side::kHero ? lemma.facts : arena.all_facts() - lemma.facts).members()) {
    if (!random.one_in(4)) continue;
    if (winner == Side::kHero) lemma.facts.reset(fact);
    if (winner == Side::kFoe && arena.cells() < 10) lemma.facts.set(fact);
  }
  if (bare.winner(lemma) == winner) REQUIRE(bare.winner(arena.play(position, kPass)) == winner);
  (Bits::full(arena.cells()) - arena.zone(lemma.facts, winner)).for_each([&](Cell move) {
    REQUIRE(at_least(arena.play(position, move).facts.words(), lemma.facts.words(), winner));
  });
}

void compare_arena(const ArenaGame& game, Random& random) {
  INFO(dump(game.json()));
  const auto arena = game.arena();
  BareArena bare(*arena);
  for (int i = 0; i < 8 && arena->plies() > 0; ++i) {
    const Position position = arbitrary_position(*arena, random);
    INFO("ply " << position.ply << ", facts " << dump(position.facts.members()));
    compare_survey(*arena, bare, position, random);
    compare_zone(*arena, bare, position, random);
  }
}

template <class Rep>
void compare_live_sets(int cells, Random& random) {
  SetFamily family;
  for (int i = 0; i < 60; ++i)
    family.add({random.between(0, cells - 1), random.between(0, cells - 1), random.between(0, cells - 1)});
  LiveSets<Rep> live(family, cells);
  Bits owned(cells);
  Bits available = Bits::full(cells);
  // A walk that mostly goes down, as a search does, so that the cached answers are used.
  for (int step = 0; step < 300; ++step) {
    const Cell cell = random.between(0, cells - 1);
    owned.reset(cell);
    available.set(cell);
    if (random.one_in(3)) owned.set(cell);
    if (!owned.test(cell) && random.one_in(2)) available.reset(cell);
    const int turns = random.one_in(5) ? random.between(0, 3) : 2;
    std::size_t size = 0;
    Potential potential = 0;
    family.for_each([&](std::span<const Cell> set) {
      const auto missing = static_cast<int>(std::ranges::count_if(set, [&](Cell c) { return !owned.test(c); }));
      if (turns == 0 || missing > turns || !std::ranges::all_of(set, [&](Cell c) { return available.test(c); })) return;
      ++size;
      potential += potential_of(missing);
    });
    const auto& view = live.at(Rep::load(owned.words()), Rep::load(available.words()), turns);
    REQUIRE(view.size == size);
    REQUIRE(view.potential == potential);
  }
}

}  // namespace

TEST_CASE("counting rules, zones and discards hold on arbitrary positions", "[rules]") {
  Random random(31);
  for_random_games(100, 32, [&](const ArenaGame& game) {
    if (game.arena()->cells() <= 25) compare_arena(game, random);
  });
}

TEST_CASE("they hold on boards wider than a machine word", "[rules]") {
  Random random(33);
  for (int i = 0; i < share_of(8); ++i) {
    const int cells = i % 2 == 0 ? 72 : 140;
    PositionalRules rules;
    for (Cell cell = 0; cell < cells; ++cell) rules.cells.add(std::to_string(cell));
    for (int turn = 0; turn < 5; ++turn) rules.turns.push_back(turn % 2 == 0 ? Colour::kBlack : Colour::kWhite);
    for (Cell cell = 0; cell < cells; cell += 2) rules.sets[Colour::kBlack].add({cell, cell + 1});
    const auto late = [&] { return cells - random.between(1, 9); };
    for (int sets = 0; sets < 8; ++sets)
      rules.sets[random.one_in(4) ? Colour::kWhite : Colour::kBlack].add({late(), late(), late()});
    compare_arena(with_bound(Positional(rules), 5), random);
  }
}

TEST_CASE("live sets are those that a plain filter leaves", "[rules]") {
  Random random(34);
  for (const int cells : {10, 60, 100, 200})
    with_cell_sets(cells, [&]<class Rep>(Rep) { compare_live_sets<Rep>(cells, random); });
}

TEST_CASE("a pairing passes only where the foe wins", "[rules]") {
  Random random(35);
  std::map<bool, int> fates;
  for (int i = 0; i < share_of(1500); ++i) {
    const auto arena = make_arena(random_positional(random));
    if (arena->plies() == 0) continue;
    const Position position = arbitrary_position(*arena, random);
    Symmetry cells = identity(arena->cells());
    random.shuffle(cells);
    Template pairing{std::string(kPairing), {}};
    for (int at = 0; at + 1 < arena->cells() && !random.one_in(5); at += 2)
      pairing.groups.push_back({cells[at], cells[at + 1]});
    try {
      check_template(*arena, position, pairing, Side::kFoe);
    } catch (const Refusal&) {
      ++fates[false];
      continue;
    }
    ++fates[true];
    REQUIRE(BareArena(*arena).winner(position) == Side::kFoe);
  }
  CHECK(fates[true] > share_of(100));
  CHECK(fates[false] > share_of(100));
}

TEST_CASE("a strategy's illegal move is refused", "[rules]") {
  struct Stubborn final : Player {
    Move suggest(const Referee& /*referee*/) override { return 0; }
  } player;
  const auto referee = make_referee(with_bound(stones_on(BoardSize{3, 3}), 3));
  referee->play(player.choose(*referee));
  CHECK_THROWS_AS(player.choose(*referee), Refusal);
}

}  // namespace synth::test
