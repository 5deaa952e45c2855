// Games whose endless plays are decided by what recurs: against a brute force, and with proofs that are too weak.
#include <fmt/format.h>

#include <array>
#include <functional>
#include <nlohmann/json.hpp>
#include <set>

#include "brute_force.hpp"
#include "kernel/arithmetic/decide.hpp"
#include "kernel/games/kinds.hpp"
#include "kernel/regions/regions.hpp"
#include "random_programs.hpp"
#include "synth/endless/listing.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

/// Locations with two ways on, and one bit of memory that a way of the system's may flip.
struct SmallParityGame {
  struct Location {
    int rank = 0;
    bool is_systems = false;
    /// By the bit, and then by the way.
    std::array<std::array<int, 2>, 2> next{};
    std::array<bool, 2> flips{};
  };
  std::string type;
  std::vector<Location> locations;

  explicit SmallParityGame(Random& random)
      : type(random.one_in(2) ? "Parity" : (random.one_in(2) ? "Buechi" : "coBuechi")) {
    locations.resize(random.between(2, 5));
    for (Location& location : locations) {
      location.rank = random.between(0, type == "Parity" ? 5 : 1);
      location.is_systems = random.one_in(2);
      for (const int way : {0, 1}) {
        location.flips[way] = location.is_systems && random.one_in(2);
        for (const int bit : {0, 1})
          location.next[bit][way] = random.between(0, static_cast<int>(locations.size()) - 1);
      }
    }
  }

  /// With an input that is a whole number, its states cannot be listed.
  [[nodiscard]] std::string text(bool listable) const {
    std::string all = fmt::format("type {} input way {} output bit Bool init l0\n", type, listable ? "Bool" : "Int");
    for (int number = 0; const Location& location : locations) {
      const auto ways = [&](int bit) {
        const auto [first, second] = location.next[bit];
        const auto update = [&](int way) { return location.flips[way] ? "((bit (not bit)))" : "()"; };
        if (location.is_systems) return fmt::format("sys ({} l{} {} l{})", update(0), first, update(1), second);
        return fmt::format("if {} then l{} else l{}", listable ? "way" : "(> way 3)", first, second);
      };
      all +=
          fmt::format("loc l{0} {1} trans l{0} if bit then {2} else {3}\n", number++, location.rank, ways(1), ways(0));
    }
    return all;
  }

  /// The states, two for each location, that follow from one in a step or more through those that are allowed. Bit s
  /// of the strategy is the system's way in state s.
  [[nodiscard]] unsigned reached(int from, unsigned strategy, unsigned allowed) const {
    unsigned seen = 0;
    for (std::vector<int> todo = {from}; !todo.empty();) {
      const int state = todo.back();
      todo.pop_back();
      const Location& location = locations[state / 2];
      for (const unsigned way : {0U, 1U}) {
        const int next = (2 * location.next[state % 2][way]) + ((state % 2) ^ (location.flips[way] ? 1 : 0));
        if ((location.is_systems && way != ((strategy >> state) & 1)) || ((allowed & ~seen) >> next & 1) == 0) continue;
        seen |= 1U << next;
        todo.push_back(next);
      }
    }
    return seen;
  }

  /// Whether the environment can come back to the state for ever, and win by that.
  [[nodiscard]] bool is_on_lost_cycle(int state, unsigned strategy) const {
    const int rank = locations[state / 2].rank;
    unsigned allowed = 0;
    for (std::size_t one = 0; one < 2 * locations.size(); ++one)
      allowed |= type == "coBuechi" || locations[one / 2].rank <= rank ? 1U << one : 0;
    return rank % 2 == 0 && (reached(state, strategy, allowed) >> state & 1) != 0;
  }

  /// Tries every strategy with no memory, as those suffice.
  [[nodiscard]] bool system_wins() const {
    const int states = 2 * static_cast<int>(locations.size());
    for (unsigned strategy = 0; strategy < 1U << states; ++strategy) {
      const unsigned reachable = reached(0, strategy, ~0U) | reached(1, strategy, ~0U);
      bool wins = true;
      for (int state = 0; wins && state < states; ++state)
        wins = (reachable >> state & 1) == 0 || !is_on_lost_cycle(state, strategy);
      if (wins) return true;
    }
    return false;
  }
};

Question reactive_question(const std::string& source, const std::string& hero = "system") {
  return question_from(dump({{"game", "game"}, {"language", "rpg"}, {"source", source}, {"for", hero}}));
}

bool is_sound_region_proof(const Rules& rules, const RegionProof& proof) {
  try {
    check_region_proof(rules, proof, 1);
    return true;
  } catch (const Refusal&) {
    return false;
  }
}

void for_each_region_rule(Json& certificate, const std::function<void(Json&)>& change) {
  for (Json& place : certificate["regions"][0]["places"]) {
    for (Json& rule : place["rules"]) change(rule);
  }
}

}  // namespace

TEST_CASE("random parity games agree with a brute force, by formulas and by listing", "[endless]") {
  Random random(28);
  std::set<bool> answers;
  for (int round = 0; round < share_of(150); ++round) {
    const SmallParityGame game(random);
    const bool wins = game.system_wins();
    answers.insert(wins);
    INFO(game.text(true));
    CHECK(solved(reactive_question(game.text(false))).verdict().answer == wins);
    CHECK(solved(reactive_question(game.text(true), "environment")).verdict().answer == !wins);
    Regions regions(*only<CompiledGame>(*reactive_question(game.text(true))));
    endless::Listing listing(regions.rules);
    REQUIRE(listing.list(1000));
    CHECK_FALSE(listing.proof(winner_if(!wins), false).has_value());
    CHECK(is_sound_region_proof(regions.rules, listing.proof(winner_if(wins), false).value()));
  }
  CHECK(answers.size() == 2);
}

TEST_CASE("no rank makes a proof for the loser of a parity game", "[endless]") {
  Random random(29);
  int accepted = 0;
  for (int round = 0; round < share_of(150); ++round) {
    // A proof for the game that it was found for is tried on the same game with another rank at one location.
    SmallParityGame game(random);
    const bool wins = game.system_wins();
    Json certificate = certificate_json(solved(reactive_question(game.text(random.one_in(2)))));
    const bool listable = has(certificate["question"]["source"].get<std::string>(), "way Bool");
    for (int change = 0; change < 3; ++change) {
      game.locations[random.between(0, static_cast<int>(game.locations.size()) - 1)].rank ^= 1;
      certificate["question"]["source"] = game.text(listable);
      certificate.erase("sha256");
      const bool is_accepted = fate_of(dump(certificate)) == Fate::kAccepted;
      accepted += is_accepted ? 1 : 0;
      INFO(game.text(listable));
      CHECK((!is_accepted || game.system_wins() == wins));
    }
  }
  CHECK(accepted > 0);
}

TEST_CASE("a weakened rank is refused", "[endless]") {
  const Json proved = certificate_json(solved(reactive_question(read_text(source_file("examples/lift.rpg")))));
  REQUIRE(fate_of(dump(proved)) == Fate::kAccepted);
  const auto fate_with = [&](const std::function<void(Json&)>& change) {
    Json certificate = proved;
    change(certificate);
    return fate_of(dump(certificate));
  };
  const auto without_terms = [](Json& certificate) {
    certificate["terms"].push_back("0");
    const Json terms = certificate["terms"];
    for_each_region_rule(certificate, [&](Json& rule) {
      for (Json& entry : rule["rank"]) entry = terms[entry.get<int>()].is_string() ? entry : Json(terms.size() - 1);
    });
  };
  CHECK(fate_with(without_terms) == Fate::kRefused);
  CHECK(fate_with([](Json& all) { all["regions"][0]["colours"].back() = 7; }) == Fate::kRefused);
  CHECK(fate_with([](Json& all) { all["regions"][0]["colours"].push_back(0); }) == Fate::kRefused);
  CHECK(fate_with([](Json& all) {
          for (Json& colour : all["regions"][0]["colours"]) colour = 2;
        }) == Fate::kRefused);
}

TEST_CASE("lemmas prove nothing about a game with colours", "[endless]") {
  const std::string rest = " input on Bool loc a 1 loc b 1 init a trans a if on then b else a trans b a";
  Certificate safe = solved(reactive_question("type Safety" + rest)).certificate.value();
  REQUIRE(safe.kind == ProofKind::kLemmas);
  CHECK_NOTHROW(require_fitting_kind(safe));
  safe.question = reactive_question("type Buechi" + rest);
  CHECK_THROWS_AS(require_fitting_kind(safe), Refusal);
}

TEST_CASE("endless games over whole numbers and reals", "[endless]") {
  const auto wins = [](const std::string& source) {
    INFO(source);
    return solved(reactive_question(source)).verdict().answer.value();
  };
  const std::string drift =
      "type Buechi input d Real input n Real output x Real loc far 0 loc near 1 init far trans near sys (((x n)) far)\n"
      "trans far if (or (> (abs d) 1) (<= (abs x) 2)) then near else sys (((x (+ x d {0}))) far ((x (- (+ x d) {0}))) "
      "far)";
  CHECK(wins(replaced(drift, "{0}", "1.25")));
  CHECK_FALSE(wins(replaced(drift, "{0}", "1")));
  // Each visit to the goal uses up some of a stock, however large.
  const std::string stock =
      "type Buechi output s Int loc work 0 loc goal 1 loc out 0 init work\n"
      "trans work sys (() work ((s (- s 2))) goal {0}) trans goal if (< s 0) then out else work";
  CHECK_FALSE(wins(replaced(stock, "{0}", "")));
  CHECK(wins(replaced(stock, "{0}", "((s (+ s 1))) work")));
  // Two numbers must come to zero together, and a third goes in strides.
  const std::string together =
      "type coBuechi input n Int output x Int output y Int loc i 0 loc on 0 loc done 1 init i\n"
      "trans i sys (((x (* 2 (abs n))) (y (+ (* 3 (abs n)) {0}))) on)\n"
      "trans on if (and (= x 0) (= y 0)) then done else sys (((x (- x 2)) (y (- y 3))) on)";
  CHECK(wins(replaced(together, "{0}", "0")));
  CHECK_FALSE(wins(replaced(together, "{0}", "1")));
  // With no input and no update, the literal rules see the loop themselves.
  CHECK(wins("type Parity loc a 2 loc b 3000000001 loc c 0 init c trans c a trans a b trans b a"));
  CHECK_FALSE(wins("type Parity loc a 4 loc b 3 loc c 9 init c trans c a trans a b trans b a"));
}

TEST_CASE("a program says what must happen often", "[endless]") {
  const auto wins = [](const std::string& body, const std::string& hero = "A") {
    INFO(body);
    return solved(program_game("players A, B\n" + body, {{"for", hero}})).verdict().answer.value();
  };
  const std::string turns =
      "var x: 0..3 = 0\nloop {\n A picks up: 0..1\n x = (x + up) mod 4\n B picks stay: bool\n if not stay and x == 2 { "
      "x = 0 } }\n";
  CHECK(wins("endless play: A wins if often x == 2\n" + turns));
  CHECK(wins(turns + "endless play: A wins if often x == 3 or\n x in {1,\n 7}"));
  CHECK_FALSE(wins("endless play: A wins if often x == 3\n" + turns));
  CHECK(wins("endless play: A wins if often x == 3\n" + turns, "B"));
  CHECK(wins("endless play: B wins if often x == 1\n" + turns));
  // The condition counts only at picks, and only once its variables are there.
  CHECK_FALSE(wins("endless play: A wins if often true\nA picks x: 1..2\nloop { }"));
  CHECK_FALSE(
      wins("endless play: A wins if often on\nvar on: bool = false\nloop { A picks x: 1..2; on = true; on = false }"));
  CHECK(wins("endless play: A wins if often on\nB picks y: 1..2\nvar on: bool = true\nloop { A picks x: 1..2 }"));
  for (const std::string late : {"var m: int = 1", "param m = n + 1"}) {
    const std::string body = "param n: int\nendless play: A wins if often m > 0\nloop { A picks x: 1..2 }\n" + late;
    CHECK(has(input_error([&] { wins(body); }), "declared after this pick"));
  }
  CHECK(wins("var often: bool = true\nendless play: A wins if often often\nloop { B picks x: 1..2 }"));
  // The disturbance comes first, and the control makes up for it.
  const std::string drift =
      "endless play: A wins if often x <= 0\nvar x: real = 0\nloop {\n B picks d: real where x <= 0 or -1 <= d <= 1\n"
      " x += d\n A picks u: real where -{0} <= u <= {0}\n x += u\n B picks wait: bool }";
  CHECK(wins(replaced(drift, "{0}", "1.5")));
  CHECK_FALSE(wins(replaced(drift, "{0}", "1")));
  CHECK(has(input_error([&] {
              wins("endless play: A wins if often 1 / x == 1\nvar x: 0..1 = 1\nloop { A picks y: 1..2; x = 0 }");
            }),
            "fault"));
  CHECK(has(input_error([&] { wins("endless play: A wins if often y == 1\nloop { A picks y: 1..2 }"); }), ":2:"));
  CHECK(has(input_error([&] { wins("endless play: A wins if true\nloop { }"); }), "'often'"));
}

TEST_CASE("an endless game with open parameters has a condition", "[examples]") {
  const CompiledGame game = program_game(read_text(source_file("examples/ferry.game")));
  Rules rules = game.rules();
  const Expr condition = read_condition(rules, solved(game).verdict().condition.value());
  const Expr expected = read_condition(rules, "(<= gust 2)");
  CHECK_FALSE(find_point(
      rules.exprs, rules.exprs.all({rules.assumption, rules.exprs.negation(rules.exprs.equal(condition, expected))})));
}

TEST_CASE("a game with many states is listed", "[examples]") {
  // No formula of a useful size says how far each state is from the goal.
  const Findings findings =
      solved(program_game("players A, B\nendless play: A wins if often x == 1\nvar x: 0..1008 = 5\n"
                          "loop {\n A picks step: 1..2\n x = (11 * x + step) mod 1009\n B picks push: 0..1 where x == "
                          "1 or push == 0\n x += 7 * push }"));
  CHECK(findings.verdict().answer == true);
}

TEST_CASE("an endless game is explained and played, and other methods decline it", "[endless]") {
  const Scratch scratch;
  const std::string lift = source_file("examples/lift.rpg");
  const Ran ran = synth("game --threads 1", {lift, "--cert", scratch / "c.json"});
  CHECK(has(ran.out, "again and again"));
  CHECK(has(synth("play", {scratch / "c.json"}, "0,0\n2\n0\n0\n0\n").out, "floor = 2"));
  CHECK(synth("show", {scratch / "c.json", "--lean", scratch / "c.lean"}).code == 0);
  CHECK(synth("game --method search", {lift}).code == 2);
  CHECK(synth("game", {lift, "--emit", scratch / "c.smt2"}).code == 2);
  CHECK(synth("game --threads 1 --json --depth 9", {lift}).json()["answer"] == false);
}

}  // namespace synth::test
