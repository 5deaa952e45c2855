#include "base/polyhedra.hpp"
#include "synth/attractor_engine.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

/// The Stepmother shares a litre among the buckets, and Cinderella empties two that are neighbours.
/// The Stepmother has won once her next litre can make a bucket hold more than `capacity`.
ArithmeticGame cinderella(int buckets, const Rational& capacity) {
  ArithmeticGame game{.variables = buckets, .parameters = buckets - 1, .moves = {{}}};
  LinearMap filled;
  Term rest = 1;
  for (int i = 0; i < buckets; ++i) {
    const Term poured = i + 1 < buckets ? Term::variable(buckets + i) : rest;
    rest = rest - poured;
    game.domain.push_back(at_most(0, Term::variable(i)));
    game.goal.push_back({less(capacity, Term::variable(i) + 1)});
    game.moves[0].legal.push_back(at_most(0, poured));
    filled.push_back(Term::variable(i) + poured);
  }
  for (int i = 0; i < buckets; ++i) {
    LinearMap& emptied = game.moves[0].outcomes.emplace_back(filled);
    emptied[i] = emptied[(i + 1) % buckets] = 0;
  }
  return game;
}

}  // namespace

TEST_CASE("the unchanged engine plays Cinderella and the Stepmother", "[triangle]") {
  // With three buckets one is kept each round. Levelling gives it 1/3, then 4/9, then 13/27, on the way to 1/2.
  for (const auto& [capacity, rounds] : {std::pair("4/5", 0), {"13/10", 1}, {"4/3", 2}, {"13/9", 3}, {"3/2", -1}}) {
    INFO(capacity);
    Attractor attractor(cinderella(3, Rational::parse(capacity).value()));
    const Polyhedron empty = {equal(Term::variable(0), 0), equal(Term::variable(1), 0), equal(Term::variable(2), 0)};
    CHECK(grow_attractor(attractor, empty, 3, 0) == (rounds >= 0));
    CHECK((rounds >= 0 ? attractor.depth() == rounds : attractor.levels().back().region.empty()));
    CHECK_NOTHROW(attractor.check_sound());
    for (int level = 1; level < attractor.depth(); ++level) CHECK_NOTHROW(attractor.check_complete(level, 1));
  }
}

TEST_CASE("angles that Mulan cannot force", "[triangle]") {
  for (const char* theta : {"50", "70", "100", "37.5", "7", "60.000000000000000000001"}) {
    INFO(theta);
    const Findings findings = solved(Triangle{parse_angle(theta)});
    CHECK(findings.verdict().answer == false);
    CHECK(fate_of(dump(certificate_json(findings))) == Fate::kAccepted);
  }
}

TEST_CASE("a fixed start, and a bound on the cuts", "[triangle]") {
  const auto from = [](const char* start, int theta, std::optional<Count> cuts = std::nullopt) {
    Triangle game{Rational(theta), cuts};
    game.start = parse_triangle(start);
    return solved(game).verdict();
  };
  CHECK(from("150,20,10", 50).cuts == 2);
  CHECK(from("150,20,10", 50, 1).answer == false);
  CHECK(from("77,61,42", 7).cuts == 3);
  CHECK(from("60,60,60", 50).answer == false);
  CHECK(from("60,60,60", 50, 1000).answer == false);
  CHECK(from("60,60,60", 60, 0).cuts == 0);
  CHECK(solved(Triangle{Rational(15), 3}).verdict().answer == false);
  CHECK(solved(Triangle{Rational(15), 9}).verdict().cuts == 4);
}

TEST_CASE("the linear maps are the literal cuts", "[triangle]") {
  const ArithmeticGame rules = arithmetic_game(Triangle(Rational(1)));
  Random random(6);
  for (int i = 0; i < 2000; ++i) {
    const int a = random.between(1, 16);
    const int b = random.between(1, 17 - a);
    const Values point = {10 * a, 10 * b, 10 * (18 - a - b), 10 * random.between(0, 18)};
    const int move = random.between(0, 5);
    const auto halves = cut({point[0], point[1], point[2]}, kNamings[move], point[3]);
    REQUIRE(halves.has_value() == contains(rules.moves[move].legal, point));
    for (int half = 0; halves && half < 2; ++half) {
      const Values angles = values_at(rules.moves[move].outcomes[half], point);
      REQUIRE(std::ranges::equal(angles, (*halves)[half]));
      REQUIRE(contains(rules.domain, angles));
    }
  }
}

TEST_CASE("damaged triangle certificates are refused", "[triangle]") {
  const Json won = certificate_json(solved(Triangle{Rational(30)}));
  const Json lost = certificate_json(solved(Triangle{Rational(50)}));
  const Json all = certificate_json(solved(Triangle(std::nullopt, 2)));
  const auto changed = [](Json certificate, const std::string& pointer, const Json& value) {
    certificate[Json::json_pointer(pointer)] = value;
    return fate_of(dump(certificate));
  };
  for (const Json& good : {won, lost, all}) {
    REQUIRE(fate_of(dump(good)) == Fate::kAccepted);
    const Json rule = good["levels"][0]["rules"][0];
    const Rational shifted = Rational::parse(rule["cut"].value("1", "0")).value() + (Rational(1) / 1000);
    CHECK(changed(good, "/levels/0/rules/0/cut/1", shifted.text()) == Fate::kRefused);
    CHECK(changed(good, "/levels/0/rules/0/apex", "B") == Fate::kRefused);
    CHECK(changed(good, "/levels/0/region", Json::array()) == Fate::kRefused);
    CHECK(changed(good, "/levels/0/rules", Json::array()) == Fate::kRefused);
    CHECK(changed(good, "/escapes", Json::array()) == Fate::kRefused);
    CHECK(changed(good, "/answer", good["answer"] != true) == Fate::kRefused);
  }
  // On the boundary of an open guard, the cut would go through a corner.
  const Json last_guard = won["levels"][2]["rules"][0]["guard"];
  for (std::size_t i = 0; i < last_guard.size(); ++i) {
    REQUIRE(last_guard[i][1] == "<");
    CHECK(changed(won, "/levels/2/rules/0/guard/" + std::to_string(i) + "/1", "<=") == Fate::kRefused);
  }
  CHECK(changed(won, "/question/theta", "31") == Fate::kRefused);
  CHECK(changed(won, "/question/cuts", 2) == Fate::kRefused);
  CHECK(changed(won, "/cuts", 2) == Fate::kRefused);
  CHECK(changed(lost, "/question/theta", "45") == Fate::kRefused);
  CHECK(changed(lost, "/escapes/0/triangle", Json::parse(R"([{"1":"100"},{"1":"40"},{"1":"40"}])")) == Fate::kRefused);
  CHECK(changed(all, "/thetas", {"90", "60"}) == Fate::kRefused);
  CHECK(changed(all, "/thetas", {"90", "60", "45", "36"}) == Fate::kRefused);
  CHECK(changed(all, "/question/cuts", 3) == Fate::kRefused);
}

}  // namespace synth::test
