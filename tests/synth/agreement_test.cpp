// Every method and solver against brute force.
#include "benchmarks/families/family.hpp"
#include "brute_force.hpp"
#include "kernel/games/table.hpp"
#include "synth/search/search.hpp"
#include "testing.hpp"

namespace synth::test {

TEST_CASE("every method and solver agrees with brute force", "[agreement]") {
  std::map<bool, int> truths;
  int by_template = 0;
  for_random_games(1000, 1, [&](const auto& game) {
    INFO(dump(game.json()));
    const bool truth = brute_force(game);
    // Z3 is slow to start, so it gets a share.
    const bool with_z3 = ++truths[truth] % 12 == 0;
    for (const Backend solver : {Backend::kCadical, Backend::kZ3}) {
      if (solver == Backend::kZ3 && !with_z3) continue;
      for (const Method method : {Method::kAuto, Method::kQbf, Method::kSearch})
        REQUIRE(solved(game, method, solver).verdict().answer == truth);
      const Findings closed = solved(game, Method::kTemplate, solver);
      REQUIRE((closed.verdict().answer == truth || closed.reason == Reason::kNoTemplate));
      by_template += closed.method == "template" ? 1 : 0;
    }
  });
  CHECK(truths[true] > share_of(700));
  CHECK(truths[false] > share_of(700));
  CHECK(by_template > share_of(500));
}

TEST_CASE("open questions find the value that brute force does", "[agreement]") {
  for_random_games(120, 2, [&]<class Game>(Game game) {
    if constexpr (std::is_same_v<Game, Angel>) {
      game.box = std::min(game.box.value_or(1), 1);
      game.burns = std::max(game.burns, 1);
    }
    Count flip = 0;
    while (flip <= game.last_bound() && brute_force(with_bound(game, flip)) == game.hero_wins_low_bounds()) ++flip;
    game.bound.reset();
    INFO(dump(game.json()));
    for (const Method method : {Method::kAuto, Method::kQbf, Method::kSearch}) {
      const Findings findings = solved(game, method);
      REQUIRE(findings.verdict().answer == (flip <= game.last_bound()));
      if (flip <= game.last_bound())
        REQUIRE(findings.verdict().value == (game.hero_wins_low_bounds() ? flip - 1 : flip));
      REQUIRE(fate_of(dump(certificate_json(findings))) == Fate::kAccepted);
    }
  });
}

TEST_CASE("the Devil's lemmas in a box pass the check, whatever they concede", "[agreement]") {
  Random random(22);
  for (int i = 0; i < share_of(150); ++i) {
    Angel game{random.between(1, 3), random.between(1, 2), 1};
    for (int burned = random.between(0, 3); burned > 0; --burned)
      game.burned.insert({random.between(-1, 1), random.between(-1, 1)});
    INFO(dump(game.json()));
    const Count rounds = solved(game, Method::kSearch).verdict().value.value();
    CHECK(solved(with_bound(game, rounds + 1), Method::kQbf).verdict().answer == false);
    // With power 2 she reaches the whole box, so she lasts until it is burned out.
    if (game.power > 1) CHECK(rounds == (8 - std::ssize(game.burned)) / game.burns);
  }
}

TEST_CASE("games wider than a machine word get the same answers", "[agreement]") {
  Random random(3);
  for (int i = 0; i < share_of(150); ++i) {
    Positional game = random_positional(random);
    const bool truth = brute_force(game);
    // Extra sets of three never hurt Black, and within four stones they cannot help him.
    if (ReducedGame(game).hero_moves_singly[0] == 0 || !game.rules->sets[other(game.hero)].empty() ||
        game.hero == Colour::kWhite)
      continue;
    PositionalRules rules = *game.rules;
    rules.turns.resize(game.length());
    for (int extra = i % 2 == 0 ? 30 : 60; extra > 0; --extra) {
      const std::string stem = "x" + std::to_string(extra);
      rules.sets[game.hero].add(
          {rules.cells.add(stem + "a"), rules.cells.add(stem + "b"), rules.cells.add(stem + "c")});
    }
    game.rules = std::make_shared<const PositionalRules>(rules);
    INFO(dump(game.json()));
    const auto answer = solved(game, Method::kSearch).verdict().answer;
    REQUIRE(answer.has_value());
    if (truth) CHECK(answer == true);
    if (game.length() <= 4) CHECK(answer == truth);
  }
}

TEST_CASE("several threads give checked answers", "[threads]") {
  Random random(4);
  const std::vector<std::pair<Question, bool>> cases = {{question_from(R"({"game":"imo2018","board":5,"k":8})"), true},
                                                        {question_from(R"({"game":"imo2018","board":5,"k":9})"), false},
                                                        {question_from(R"({"game":"angel","p":1,"rounds":10})"), true},
                                                        {row_subject(4, 5, 5, 25, true).question, false},
                                                        {hex_subject(4, 0, 11, random).question, true},
                                                        {hex_subject(4, 0, 7, random).question, false}};
  for (const auto& [question, truth] : cases) {
    INFO(dump(question->json()));
    CHECK(solved(question, Method::kSearch, std::nullopt, 4).verdict().answer == truth);
  }
  CHECK(solved(question_from(R"({"game":"imo2026","theta":"10"})"), Method::kAuto, std::nullopt, 4).verdict().value ==
        5);
}

TEST_CASE("a search with little room forgets, and still proves", "[threads]") {
  const Stones game = with_bound(stones_on(BoardSize{6, 6}), 11);
  const auto arena = make_arena(game);
  SatSolvers solvers(Backend::kCadical, 0);
  for (const int threads : {1, 2}) {
    int forgotten = 0;
    for (int bytes = 1'200'000; forgotten == 0 && bytes > 100'000; bytes -= bytes / 5) {
      Search search([&] { return make_guide(*arena); }, symmetries_of(*arena), solvers, threads, bytes);
      Proof proof = search.run(1e9).value();
      proof.bound = game.bound.value();
      forgotten = search.times_forgotten();
      if (forgotten > 0) CHECK_NOTHROW(check_proof(game, proof, {.playouts = 4}));
    }
    CHECK(forgotten > 0);
  }
}

}  // namespace synth::test
