// Games with scores, against a minimax on the interpreter.
#include <fmt/format.h>

#include "brute_force.hpp"
#include "kernel/lemmas/totals.hpp"
#include "random_programs.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

constexpr int kOutrightScore = 1'000'000;

Rational minimax(language::Interpreter at) {
  using enum language::Interpreter::Status;
  if (at.status() == kWon) return at.player() == 0 ? kOutrightScore : -kOutrightScore;
  if (at.status() != kPicking) return at.score();
  Values scores;
  at.for_each_choice(kMostCount, [&](const Values& values) {
    language::Interpreter next = at;
    next.pick(values);
    scores.push_back(minimax(next));
    return true;
  });
  return at.player() == 0 ? std::ranges::max(scores) : std::ranges::min(scores);
}

std::string literal_value(const std::string& source) {
  const language::Program program = language::parse_program({"source", source}, {});
  const Rational value = minimax(language::Interpreter(program));
  return value.magnitude() == kOutrightScore ? (value > 0 ? "win" : "loss") : value.text();
}

/// Some keep a running total, and some only look as if they did.
std::string random_scored_game(Random& random) {
  const auto one_of = [&](const std::vector<std::string>& texts) { return random.pick(texts); };
  std::string text = fmt::format("players A, B\nparam prize = [{}, {}, {}, {}]\n", random.between(-9, 40),
                                 random.between(0, 9), random.between(-3, 3), random.between(0, 500));
  text += "var gone[1..4]: bool = false\nvar mine, yours: " + one_of({"int", "real"}) + " = " + one_of({"0", "3"});
  text += "\nvar mover: players = A\nrepeat " + one_of({"3", "4", "4", "5"}) +
          " {\nmover picks i: 1..4 where not gone[i]\ngone[i] = true\n";
  text += "if mover == A { mine += prize[i] } else { yours += " + one_of({"prize[i]", "i * count(j: 1..4 | gone[j])"}) +
          " }\n";
  text += one_of({"", "", "", "", "if gone[1] and gone[2] and not gone[3] { mover wins }\n",
                  "if i == 2 and gone[4] { draw }\n", "if mine > 30 { yours += 7 }\n", "if i == 3 { mine = 0 }\n",
                  "if i == 1 { mine -= yours }\n", "if i == 4 and gone[3] { end with score yours }\n",
                  "mine += if i == 1 then -2 * mine else 0\n"});
  text += one_of({"mover = other(mover)\n", "if i != 2 { mover = other(mover) }\n"}) + "}\nend with score ";
  return text +
         one_of({"mine - yours", "mine - yours", "yours + mine - 5", "mine", "mine / 3 - yours", "abs(mine - yours)",
                 "mine + (if gone[2] then -2 * mine else 0)", "max(j: 1..4 | if gone[j] then mine - j else 0)"}) +
         "\n";
}

}  // namespace

TEST_CASE("a game's value is that of a minimax, and so is each threshold", "[scores]") {
  Random random(71);
  int with_totals = 0;
  for (int i = 0; i < share_of(60); ++i) {
    const std::string source = random_scored_game(random);
    INFO(source);
    const std::string value = literal_value(source);
    const CompiledGame game = program_game(source, {{"for", random.one_in(2) ? "A" : "B"}});
    with_totals += running_totals(game.rules()).empty() ? 0 : 1;
    const Findings findings = solved(game);
    REQUIRE(findings.verdict() == Verdict{.answer = true, .least_score = value, .most_score = value});
    REQUIRE(fate_of(dump(certificate_json(findings))) == Fate::kAccepted);
    const Rational exact = Rational::parse(value).value_or(value == "win" ? kOutrightScore : -kOutrightScore);
    const Rational near = (exact.magnitude() == kOutrightScore ? 0 : exact) + (Rational(random.between(-2, 2)) / 2);
    REQUIRE(solved(program_game(source, {{"score", near.text()}})).verdict().answer == (exact >= near));
    REQUIRE(solved(program_game(source, {{"score", near.text()}, {"for", "B"}})).verdict().answer == (exact <= near));
  }
  CHECK(with_totals >= share_of(60) / 6);
}

TEST_CASE("a proof by totals passes for other rules, or another score, only where its claim holds", "[scores]") {
  Random random(72);
  std::map<Fate, int> fates;
  for (int i = 0; i < share_of(40); ++i) {
    const std::string source = random_scored_game(random);
    const auto value = Rational::parse(literal_value(source));
    if (!value) continue;
    const Json good = certificate_json(solved(program_game(source, {{"score", value->text()}})));
    for (const auto& [before, after] : {std::pair("mine - yours", "yours - mine"),
                                        {"mine +=", "mine -="},
                                        {"mine +=", "mine ="},
                                        {"mine - yours", "-abs(mine - yours)"},
                                        {"{ yours +=", "{ yours += mine + "},
                                        {"true", "true"}}) {
      Json bad = good;
      bad.erase("sha256");
      const std::string text = replaced(source, before, after);
      const Rational score = *value + (text == source ? 1 : 0);
      bad["question"].update({{"source", text}, {"score", score.text()}});
      const Fate fate = fate_of(dump(bad));
      ++fates[fate];
      INFO(text);
      if (fate == Fate::kAccepted) REQUIRE(Rational::parse(literal_value(text)).value_or(kOutrightScore) >= score);
    }
  }
  CHECK(fates[Fate::kRefused] >= share_of(40));
}

TEST_CASE("variables that only look like running totals are not taken for them", "[scores]") {
  const std::string start =
      "players A, B\nvar a, b: int = 0\nB picks x, y: 0..1\nif x == 0 { b += 5 } else { a += 5 }\n";
  CHECK(running_totals(program_game(start + "A picks z: 0..1\nend with score a + b + z").rules()).size() == 2);
  for (const char* rest : {"A picks z: 0..1\nend with score a + (if z == 1 then -2 * a else 0)",
                           "B picks u: 0..1\nif u == 0 { end with score a + b }\nA picks z: 0..1\na = 0\nA picks w: "
                           "0..1\nend with score a + b"}) {
    INFO(rest);
    CHECK(running_totals(program_game(start + rest).rules()).empty());
    CHECK(solved(program_game(start + rest)).verdict().least_score == literal_value(start + rest));
  }
}

TEST_CASE("a value's certificate must have bounds on that very game", "[scores]") {
  const std::string source = "players A, B\nparam n = 2\nA picks x: 0..n\nB picks y: 0..n\nend with score x - y / 4\n";
  const Json good = certificate_json(solved(program_game(source)));
  REQUIRE(good["value"] == "3/2");
  REQUIRE(fate_of(dump(good)) == Fate::kAccepted);
  const Json other = certificate_json(solved(program_game(source, {{"set", {{"n", 4}}}})));
  const std::vector<std::function<void(Json&)>> edits = {
      [](Json& json) { json["value"] = 2; },
      [](Json& json) { json["value"] = json["lower"] = json["upper"] = 2; },
      [](Json& json) { json["also"].erase(1); },
      [](Json& json) { json["also"][1] = json["also"][0]; },
      [](Json& json) { json["question"]["depth"] = 1; },
      [&](Json& json) { json["question"] = other["question"]; },
      [](Json& json) { json["also"][0]["question"].erase("score"); }};
  for (const auto& edit : edits) {
    Json bad = good;
    edit(bad);
    CHECK(fate_of(dump(bad)) != Fate::kAccepted);
  }
}

TEST_CASE("the running total does not multiply the positions", "[scores]") {
  Random random(73);
  std::vector<int> coins(share_of(40) + 10);
  for (int& coin : coins) coin = random.between(1, 100'000);
  // By the length of the row that is left: the lead of whoever is to move.
  std::vector<int> lead(coins.size() + 1);
  for (std::size_t length = 1; length <= coins.size(); ++length) {
    for (std::size_t left = 0; left + length <= coins.size(); ++left)
      lead[left] = std::max(coins[left] - lead[left + 1], coins[left + length - 1] - lead[left]);
  }
  const Findings findings =
      solved(program_game(read_text(source_file("examples/coins.game")), {{"set", {{"row", coins}}}}));
  CHECK(findings.verdict().least_score == std::to_string(lead[0]));
  for (const Certificate& bound : findings.certificate.value().also)
    CHECK(bound.proofs.at(0)->lemmas.size() <= std::ssize(coins) * std::ssize(coins));
}

TEST_CASE("the command line takes a value, a score, the moves that keep it, and a table", "[scores]") {
  const std::string coins = source_file("examples/coins.game");
  const Json result = synth("game --set row=[2,9,1,3] --moves --winner --json", {coins}).json();
  CHECK((result["value"] == 9 && result["moves"] == Json::array({"right"}) && result["winner"] == "Alice"));
  CHECK(synth("game --set row=[2,9,1,3] --after end=left --json", {coins}).json()["value"] == -5);
  CHECK(synth("game --set row=[2,9,1] --score -6 --for Bob --json", {coins}).json()["answer"] == true);
  const Json table = synth("game --set row=[2,9,1] --score=-7..-5 --json", {coins}).json()["table"];
  CHECK((table[1]["answer"] == true && table[2]["answer"] == false));
  CHECK(has(synth("game --set row=3", {coins}).err, "is an array"));
  CHECK(has(synth("game --score 3", {source_file("examples/nim.game")}).err, "no scores"));
  const Scratch scratch;
  REQUIRE(synth("game --set row=[2,9,1,3] --cert", {scratch / "value", coins}).code == 0);
  CHECK(has(synth("play --as Bob", {scratch / "value"}, "right\nend = left\n").out, "The score is 9."));
}

}  // namespace synth::test
