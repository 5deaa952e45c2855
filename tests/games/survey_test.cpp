// What the checker takes from an arena on trust, against brute force on arbitrary sets of facts.
#include "brute_force.hpp"
#include "synth/positional/counting_arena.hpp"
#include "synth/search/search.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

/// The arena's moves, searched in full with no counting rule.
class BareArena {
 public:
  explicit BareArena(const Arena& arena) : arena_(arena) {}
  explicit BareArena(const PositionalArena& arena) : arena_(arena), sets_(arena.game().sets) {}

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
    sets_[side].for_each([&](std::span<const Cell> set) {
      owns = owns || std::ranges::all_of(set, [&](Cell cell) {
               return side == Side::kHero ? position.facts.test(arena_.fact(kHeroOwns, cell))
                                          : !position.facts.test(arena_.fact(kFoeDoesNotOwn, cell));
             });
    });
    return owns;
  }

  const Arena& arena_;
  Both<Side, SetFamily> sets_;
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

template <class Kind>
void compare_arena(const Kind& game, Random& random) {
  INFO(dump(game.json()));
  const auto arena = make_arena(game);
  BareArena bare(*arena);
  for (int i = 0; i < 8 && arena->plies() > 0; ++i) {
    const Position position = arbitrary_position(*arena, random);
    INFO("ply " << position.ply << ", facts " << dump(position.facts.members()));
    compare_survey(*arena, bare, position, random);
    compare_zone(*arena, bare, position, random);
  }
}

/// Each cell is in some set of Black's, and the sets crowd on the last cells.
Positional crowded_game(int cells, int turns, int sets, int crowd, Random& random) {
  PositionalRules rules;
  for (Cell cell = 0; cell < cells; ++cell) rules.cells.add(std::to_string(cell));
  for (int turn = 0; turn < turns; ++turn) rules.turns.push_back(turn % 2 == 0 ? Colour::kBlack : Colour::kWhite);
  for (Cell cell = 0; cell < cells; cell += 2) rules.sets[Colour::kBlack].add({cell, cell + 1});
  const auto late = [&] { return cells - random.between(1, crowd); };
  for (int i = 0; i < sets; ++i)
    rules.sets[random.one_in(4) ? Colour::kWhite : Colour::kBlack].add({late(), late(), late()});
  return with_bound(Positional(rules), turns);
}

/// The kernel's answers do not depend on what it was asked before, and the engines' survey claims no more.
void compare_with_kernel(Arena& fast, PositionalArena& plain, const Position& position, const Bits& answered) {
  const Survey fresh = PositionalArena(std::make_shared<ReducedGame>(plain.game())).survey(position, answered);
  const Survey trusted = plain.survey(position, answered);
  REQUIRE((trusted.winner == fresh.winner && trusted.moves == fresh.moves));
  const Survey claimed = fast.survey(position, answered);
  REQUIRE((!claimed.winner || claimed.winner == trusted.winner));
  REQUIRE((trusted.winner || trusted.moves.subset_of(claimed.moves)));
  for (const Side side : {Side::kHero, Side::kFoe}) {
    Position by_fast = position;
    Position by_plain = position;
    fast.discard_useless(by_fast, side);
    plain.discard_useless(by_plain, side);
    REQUIRE(by_fast.facts == by_plain.facts);
  }
}

/// A walk that mostly goes down, as a search does, so that both arenas use what they remember.
void walk_beside_kernel(const Positional& game, int steps, Random& random) {
  INFO(dump(game.json()));
  const auto plain = make_arena(game);
  if (plain->plies() == 0) return;
  const auto guide = make_guide(*plain);
  std::vector<Position> seen = {plain->start(), arbitrary_position(*plain, random)};
  for (int step = 0; step < steps; ++step) {
    Position position = seen[random.one_in(4) ? random.between(0, std::ssize(seen) - 1) : std::ssize(seen) - 1];
    const Cell move = random.between(kPass, plain->cells() - 1);
    if (position.ply >= plain->plies() || !plain->legal(position, move)) continue;
    position = plain->play(position, move);
    if (random.one_in(4)) position.facts.set(plain->fact(kHeroOwns, random.between(0, plain->cells() - 1)));
    Bits answered(plain->cells());
    for (int i = random.between(0, 2); i > 0; --i) answered.set(random.between(0, plain->cells() - 1));
    compare_with_kernel(guide->arena(), *plain, position, answered);
    seen.push_back(position);
  }
}

using Mistake = std::function<void(const Position&, Survey&)>;

/// A guide, and an engines' arena whose survey has a mistake.
class MistakenGuide final : public Guide, PositionalArena {
 public:
  MistakenGuide(const PositionalArena& plain, Mistake mistake)
      : PositionalArena(plain), fast_(plain), mistake_(std::move(mistake)) {}
  Arena& arena() override { return *this; }
  Survey survey(const Position& position, const Bits& answered) override {
    Survey found = fast_.survey(position, answered);
    if (!found.winner) mistake_(position, found);
    return found;
  }
  void order(const Position& /*position*/, const Bits& moves, std::vector<Cell>& list) override {
    list = moves.members();
  }
  [[nodiscard]] bool generalises(Side /*winner*/) const override { return false; }
  Bits reason(const Position& position, Side /*winner*/, const Bits* /*left*/) override { return position.facts; }
  Bits pull_back(const Position& position, Cell /*move*/, Bits /*after*/) override { return position.facts; }
  Bits combine(const Position& position, std::span<const Reply> /*replies*/) override { return position.facts; }
  [[nodiscard]] double positions_in_conflict() const override { return 1; }

 private:
  CountingArena<MaskSets<Word>> fast_;
  Mistake mistake_;
};

}  // namespace

TEST_CASE("counting rules, zones and discards hold on arbitrary positions", "[rules]") {
  Random random(31);
  for_random_games(100, 32, [&](const auto& game) {
    if (game.arena()->cells() <= 25) compare_arena(game, random);
  });
}

TEST_CASE("they hold on boards wider than a machine word", "[rules]") {
  Random random(33);
  for (int i = 0; i < share_of(8); ++i) compare_arena(crowded_game(i % 2 == 0 ? 72 : 140, 5, 8, 9, random), random);
}

TEST_CASE("the engines' survey claims no more than the kernel's", "[rules]") {
  Random random(34);
  for (int i = 0; i < share_of(300); ++i) walk_beside_kernel(random_positional(random), 30, random);
  for (const int cells : {16, 60, 100, 200})
    walk_beside_kernel(crowded_game(cells, 13, 60, cells, random), 300, random);
}

TEST_CASE("a mistake in the engines' survey gets its proof refused", "[rules]") {
  const Positional game = with_bound(example_game("tic-tac-toe.pg"), 9);
  const auto arena = make_arena(game);
  SatSolvers solvers(Backend::kCadical, 0);
  const auto check_with = [&](const Mistake& mistake, Side claimed) {
    const auto new_guide = [&] { return std::make_unique<MistakenGuide>(*arena, mistake); };
    Proof proof = Search(new_guide, symmetries_of(*arena), solvers, 1, 1e7).run(1e9).value();
    proof.bound = game.bound.value();
    CHECK(proof.winner == claimed);
    check_proof(game, proof, {.playouts = 0});
  };
  const auto settles_too_much = [](const Position& position, Survey& survey) {
    if (position.ply == 4) survey.winner = Side::kHero;
  };
  const auto overlooks_the_centre = [](const Position& position, Survey& survey) {
    if (position.ply % 2 == 1) survey.moves.reset(4);
  };
  CHECK_NOTHROW(check_with([](const Position& /*position*/, Survey& /*survey*/) {}, Side::kFoe));
  CHECK_THROWS_AS(check_with(settles_too_much, Side::kHero), Refusal);
  CHECK_THROWS_AS(check_with(overlooks_the_centre, Side::kHero), Refusal);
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
    Move suggest(const Referee& /*referee*/) override { return kFirstMove; }
  } player;
  const auto referee = make_referee(with_bound(stones_on(BoardSize{3, 3}), 3));
  referee->play(player.choose(*referee));
  CHECK_THROWS_AS(player.choose(*referee), Refusal);
}

}  // namespace synth::test
