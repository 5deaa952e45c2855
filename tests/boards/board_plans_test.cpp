// Boards of any size, from the source to the answer, the words and play.
#include <string>
#include <tuple>

#include "base/budget.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "board_games.hpp"
#include "brute_force.hpp"
#include "present/explain.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

std::string board_headline(const std::string& source) {
  const Findings found = solved(board_question(source));
  return found.certificate ? headline(*found.certificate) : found.detail;
}

}  // namespace

TEST_CASE("Plans are found for games of several kinds", "[examples]") {
  for (const auto& [name, most] : {std::pair("skittles", 9),
                                   {"kings", 1},
                                   {"equal-heaps", 4},
                                   {"cats-and-dogs", 7},
                                   {"three-in-a-row", 7},
                                   {"odd-bites", 8},
                                   {"necklace", 6},
                                   {"facing-pages", 6},
                                   {"counted-candles", 6},
                                   {"two-rows", 4}}) {
    INFO(name);
    const Findings found = solved(board_question(board_source(name)));
    REQUIRE(found.certificate);
    CHECK(disagreements(*found.certificate, most).empty());
  }
  CHECK(board_headline(read_text(source_file("examples/knights.game"))) ==
        "Alice wins exactly where h mod 2 = 1 and w mod 2 = 1.");
}

TEST_CASE("With hints, Amy gets a quarter of every board of whole blocks, and no more", "[examples]") {
  const std::string source = read_text(source_file("examples/quarter.game"));
  const Findings found = solved(board_question(source));
  REQUIRE(found.certificate);
  CHECK(headline(*found.certificate) == "Amy wins exactly where more = 0.");
  Json json = certificate_json(found);
  json.erase("sha256");
  json["question"]["source"] = replaced(source, "/ 4 + more { Amy", "/ 4 + more - 1 { Amy");
  CHECK(fate_of(dump(json)) == Fate::kRefused);
}

TEST_CASE("What is proved of a slightly changed board game agrees with the search", "[examples]") {
  Random random(4);
  int proved = 0;
  for (int round = 0; round < share_of(12); ++round) {
    const std::string name = random.pick<std::string>({"skittles", "cats-and-dogs", "odd-bites", "two-rows"});
    const std::string source = slightly_changed(board_source(name), random);
    INFO(source);
    Findings found;
    // A change may give the game a fault, or make it hard.
    try {
      input_error([&] { within_seconds(0.5, [&] { found = solved(board_question(source)); }); });
    } catch (const Stopped&) {
      continue;
    }
    if (!found.certificate) continue;
    ++proved;
    CHECK(disagreements(*found.certificate, name == "two-rows" ? 4 : 8).empty());
  }
  CHECK(proved > 0);
}

TEST_CASE("A large board of one size is answered by a plan for its class", "[boards]") {
  const Findings found = solved(board_question(board_source("skittles"), {{"n", 300}}));
  REQUIRE(found.method == "invariant");
  CHECK(found.verdict().answer == true);
  CHECK(found.validation.move == "150,1");
  Json json = certificate_json(found);
  CHECK(dump(json).size() < 4000);
  json["question"]["set"]["n"] = 0;
  CHECK(fate_of(dump(json)) == Fate::kRefused);
  CHECK(solved(board_question(board_source("skittles"), {{"n", 8}})).method != "invariant");
}

TEST_CASE("A plan may win with its first move", "[boards]") {
  const std::string source = R"(players Alice, Bob
param n: int where n >= 1
var taken[1..n]: bool = false
loop { for p: players {
  p picks x: 1..n where not taken[x]
  taken[x] = true
  if taken[1] { p wins }
} })";
  CHECK(board_headline(source) == "Alice wins for every value of the parameters.");
  CHECK(solved(board_question(source, {{"n", 40}})).verdict().answer == true);
}

TEST_CASE("A board with one long side set and the other open is answered by plans for all boards", "[examples]") {
  const std::string knights = read_text(source_file("examples/knights.game"));
  const Findings found = solved(board_question(knights, {{"w", 101}}));
  CHECK(headline(found.certificate.value()) == "Alice wins exactly where h mod 2 = 1.");
  CHECK(has(strategy_text(*found.certificate, Detail::kBrief, false), "x ≠ floor(w/2 + 1/2)"));
  const Json json = certificate_json(found);
  CHECK(fate_of(dump(json)) == Fate::kAccepted);
  Json other_width = json;
  other_width["question"]["set"]["w"] = 100;
  CHECK(fate_of(dump(other_width)) == Fate::kRefused);
  Json about_width = json;
  about_width.at("condition") = "(= (mod h 2) (mod w 2))";
  CHECK(fate_of(dump(about_width)) == Fate::kRefused);
}

TEST_CASE("Where only some sizes are proved, the message says which, and lists the least others", "[examples]") {
  const std::string detail = board_headline(replaced(board_source("skittles"), "more: 0..1", "more: 1..1"));
  CHECK(has(detail, "proved so far: Alice wins where"));
  CHECK(has(detail, "n = 5: Alice cannot win"));
}

TEST_CASE("A wrong hint about a board gets a warning, and changes no answer", "[boards]") {
  const std::string source =
      replaced(board_source("skittles"), "false, false\n", "false, false\n    hint keeps stands[1]\n");
  const Findings found = solved(board_question(source));
  REQUIRE(found.certificate);
  CHECK(disagreements(*found.certificate, 4).empty());
  REQUIRE(found.warnings.size() == 1);
  CHECK(has(found.warnings[0], "line 10"));
  CHECK(has(found.warnings[0], "n = 1, Alice"));
  CHECK(has(found.warnings[0], "Alice 1,0"));
}

TEST_CASE("A plan is told in words, and played at any size", "[boards]") {
  const Scratch scratch;
  const std::string saved = scratch / "skittles.json";
  const Ran found = synth("game --cert", {saved, source_file("tests/fixtures/boards/skittles.game")});
  CHECK(has(found.out, "stands[x] = stands[n + 1 - x] for all x in 1..n"));
  const Ran played = synth("play --set n=12", {saved}, "2,1\n");
  CHECK(has(played.out, "Alice plays i = 6, more = 1"));
  CHECK(has(played.out, "Alice plays i = 10, more = 1"));
  CHECK(synth("play --set n=0", {saved}).code == 0);
  CHECK(synth("play --set n=-1", {saved}).code == 2);
  CHECK(has(synth("play --set m=3", {saved}).err, "no open parameter 'm'"));
}

TEST_CASE("What an array of open size cannot do is refused with its line", "[boards]") {
  const auto error = [](const std::string& lines) {
    return input_error([&] { board_question("players A, B\nparam n: int\nvar row[1..n]: 0..2 = 0\n" + lines); });
  };
  CHECK(has(error("A picks x[1..n]: bool"), "4:11: only a var"));
  CHECK(has(error("let copy = row"), "has an open size"));
  CHECK(has(error("row[1] = 1\nfor i: 1..2, j: 1..row[i] { A picks x: 1..j }"), "only the first range"));
  CHECK(has(error("A picks x: 1..len(row)"), "nothing was thrown"));
}

}  // namespace synth::test
