// The triangle game as a game over the reals, and its certificates of format 1.
#include "referees/triangle.hpp"

#include "kernel/arithmetic/point.hpp"
#include "present/explain.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

Fate fate_with(Json certificate, const std::string& pointer, const Json& value) {
  certificate[Json::json_pointer(pointer)] = value;
  return fate_of(dump(certificate));
}

Json stored_triangle(const std::string& name) {
  return Json::parse(read_text(source_file("tests/fixtures/certificates-1/triangle-" + name + ".json")));
}

}  // namespace

TEST_CASE("angles that Mulan cannot force", "[triangle]") {
  for (const char* theta : {"50", "70", "100", "37.5", "7", "60.000000000000000000001"}) {
    INFO(theta);
    const Findings findings = solved(triangle_question({parse_angle(theta)}));
    CHECK(findings.verdict().answer == false);
    CHECK(fate_of(dump(certificate_json(findings))) == Fate::kAccepted);
    for (const Rational& angle : parse_triangle(findings.validation.move.value()))
      CHECK(!(angle / parse_angle(theta)).is_whole());
  }
}

TEST_CASE("a fixed start, and a bound on the cuts", "[triangle]") {
  const auto from = [](const char* start, int theta, std::optional<Count> cuts = std::nullopt) {
    return solved(triangle_question({theta, parse_triangle(start)}, cuts));
  };
  CHECK(from("150,20,10", 50).verdict().value == 2);
  CHECK(from("150,20,10", 50, 1).verdict().answer == false);
  CHECK(from("77,61,42", 7).verdict().value == 3);
  CHECK(from("60,60,60", 50).verdict().answer == false);
  CHECK(from("60,60,60", 50, 1000).verdict().answer == false);
  CHECK(from("60,60,60", 60, 0).verdict().value == 0);
  CHECK(from("31,100,49", 50).validation.move == "B 81");
  CHECK(solved(triangle_question({15}, 3)).verdict().answer == false);
  CHECK(solved(triangle_question({15}, 9)).verdict().value == 4);
}

TEST_CASE("the triangle's program has the literal cuts", "[triangle]") {
  const Question question = triangle_question({1});
  const Rules& rules = only<CompiledGame>(*question)->rules();
  const auto after = [&](const Place& place, Assignment& state, const Values& picked) {
    for (std::size_t i = 0; i < picked.size(); ++i) state[place.picks[i].variable] = picked[i];
    At at(rules.exprs, state);
    const Exit& exit = *std::ranges::find_if(place.exits, [&](const Exit& one) { return at.holds(one.when); });
    for (const auto& [variable, value] : exit.updates) state[variable] = at(value);
    return at.holds(place.legal) ? &rules.places[exit.place] : nullptr;
  };
  Random random(6);
  for (int i = 0; i < 1000; ++i) {
    const int a = random.between(1, 16);
    const int b = random.between(1, 17 - a);
    const Angles angles = {10 * a, 10 * b, 10 * (18 - a - b)};
    const Cut cut{random.between(0, 2), 10 * random.between(0, 18)};
    Assignment state;
    const Place* cutting = after(rules.places[1], state, {angles.begin(), angles.end()});
    const Place* keeping = after(*cutting, state, {cut.corner, cut.x});
    REQUIRE((keeping != nullptr) == cut.halves(angles).has_value());
    if (keeping == nullptr) continue;
    REQUIRE(after(*keeping, state, {1 + (i % 2)}) == cutting);
    for (int corner = 0; corner < 3; ++corner)
      REQUIRE(state[cutting->live[corner]] == cut.halves(angles).value()[i % 2][corner]);
  }
}

TEST_CASE("false claims about the triangle are refused, in either format", "[triangle]") {
  const Json fresh_won = certificate_json(solved(triangle_question({30})));
  const Json fresh_lost = certificate_json(solved(triangle_question({50, Angles{60, 60, 60}})));
  const Json fresh_all = certificate_json(solved(triangle_question({}, 2)));
  for (auto [won, lost, all] : {std::tuple(fresh_won, fresh_lost, fresh_all),
                                {stored_triangle("won"), stored_triangle("lost"), stored_triangle("all")}}) {
    for (Json* good : {&won, &lost, &all}) {
      good->erase("sha256");
      REQUIRE(fate_of(dump(*good)) == Fate::kAccepted);
      CHECK(fate_with(*good, "/answer", good->at("answer") != true) == Fate::kRefused);
    }
    CHECK(fate_with(won, "/question/theta", "31") == Fate::kRefused);
    CHECK(fate_with(won, "/question/cuts", 2) == Fate::kRefused);
    for (const Json& cuts : {Json(0), Json(2), Json(4), Json()}) CHECK(fate_with(won, "/cuts", cuts) == Fate::kRefused);
    CHECK(fate_with(lost, "/question/theta", "45") == Fate::kRefused);
    CHECK(fate_with(lost, "/question/triangle", "100,40,40") == Fate::kRefused);
    CHECK(fate_with(all, "/thetas", {"90", "60"}) == Fate::kRefused);
    CHECK(fate_with(all, "/thetas", {"60", "90", "45"}) == Fate::kRefused);
    CHECK(fate_with(all, "/thetas", {"90", "60", "45", "36"}) == Fate::kRefused);
    CHECK(fate_with(all, "/question/cuts", 3) == Fate::kRefused);
  }
}

TEST_CASE("damaged levels of format 1 are refused", "[triangle]") {
  const Json won = stored_triangle("won");
  for (const Json& good : {won, stored_triangle("all")}) {
    const Rational cut = Rational::parse(good["levels"][0]["rules"][0]["cut"].value("1", "0")).value();
    CHECK(fate_with(good, "/levels/0/rules/0/cut/1", (cut + (Rational(1) / 1000)).text()) == Fate::kRefused);
    CHECK(fate_with(good, "/levels/0/rules/0/apex", "B") == Fate::kRefused);
    CHECK(fate_with(good, "/levels/0/rules/0/apex", "D") == Fate::kMalformed);
    for (const char* list : {"/levels/0/region", "/levels/0/rules", "/escapes"})
      CHECK(fate_with(good, list, Json::array()) == Fate::kRefused);
  }
  // On the boundary of an open guard, the cut would go through a corner.
  CHECK(fate_with(won, "/levels/2/rules/0/guard/0/1", "<=") == Fate::kRefused);
  CHECK(fate_with(won, "/escapes/0/triangle", Json::parse(R"([{"1":"90"},{"1":"45"},{"1":"45"}])")) == Fate::kRefused);
  CHECK(fate_with(stored_triangle("lost"), "/levels/1/region", Json::array()) == Fate::kRefused);
}

TEST_CASE("stored and fresh triangles are shown, drawn and played in degrees", "[triangle]") {
  const Scratch scratch;
  REQUIRE(synth("imo2026 --all-theta --cuts 2 --cert", {scratch / "c.json"}).code == 0);
  for (const std::string& file : {scratch / "c.json", source_file("tests/fixtures/certificates-1/triangle-all.json")}) {
    CHECK(has(synth("show", {file}).out, "exactly where theta is one of 90, 60, 45."));
    CHECK(has(strategy_svg(load_certificate(file)), "θ = 45"));
    const std::string played = synth("play", {file}, "60\n120,35,25\n2\n").out;
    CHECK((has(played, "Mulan plays A 85.") && has(played, "Mulan wins.")));
  }
  // With θ = 50, he keeps away from 50, 100 and 150, at each of three corners.
  const std::string lines = strategy_svg(solved(triangle_question({50})).certificate.value(), {.bare = true});
  CHECK(replaced(lines, "<polyline", "<polyline ").size() - lines.size() == 9 + 2);
  CHECK(synth("imo2026 --theta 50 --winner --json").json()["winner"] == "shan-yu");
}

}  // namespace synth::test
