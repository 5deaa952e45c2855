// What `check` says that a certificate is about.
#include "testing.hpp"

namespace synth::test {
namespace {

constexpr std::string_view kRace = R"(players Hare, Tortoise
param goal = 4
var at: 0..9 = 0
loop {
  for p: players {
    p picks step: 1..2
    at = at + step
    if at >= goal { p wins }
  }
}
)";

}  // namespace

TEST_CASE("check names the players, the source, the parameters, the opening and the bound", "[cli]") {
  const Scratch scratch;
  const std::string game = scratch.write("race.game", kRace);
  REQUIRE(synth("game --set goal=7 --for Tortoise --after 2 --depth 6", {game, "--cert", scratch / "c"}).code == 0);
  const std::string digest = run({"sha256sum", game}).out.substr(0, 64);
  const std::string text = run({SYNTH_CHECK_PROGRAM, scratch / "c"}).out;
  for (const std::string part : {"Tortoise against Hare", "--set goal=7", "--after 2", "--depth 6", digest.c_str()})
    CHECK(has(text, part));
  const Json about = synth("check --json", {scratch / "c"}).json()["about"];
  CHECK(about["sha256"] == digest);
  CHECK(about["question"]["set"] == Json{{"goal", "7"}});

  Json forged = Json::parse(read_text(scratch / "c"));
  forged["question"]["source"] = std::string(kRace) + "# Another file.\n";
  CHECK(fate_of(dump(forged)) == Fate::kRefused);
}

TEST_CASE("check --against passes only for the file of the certificate's game", "[cli]") {
  const Scratch scratch;
  const auto code_against = [&](const Command& files) {
    Command words = {SYNTH_CHECK_PROGRAM, scratch / "c"};
    for (const std::string& file : files) words.insert(words.end(), {"--against", file});
    return run(words).code;
  };
  const auto certify = [&](std::string_view line, const Command& files) {
    REQUIRE(synth(line, joined(files, {"--cert", scratch / "c"})).code == 0);
    CHECK(code_against(files) == 0);
  };
  const std::string race = scratch.write("race.game", kRace);
  certify("game", {race});
  CHECK(code_against({scratch.write("dos.game", replaced(std::string(kRace), "\n", "\r\n"))}) == 0);
  CHECK(code_against({scratch.write("other.game", replaced(std::string(kRace), "= 4", "= 3"))}) == 1);
  CHECK(code_against({scratch / "missing.game"}) == 2);

  const std::string row = "#positions\na b c\n#times\nt u v\n#blackturns\nt v\n#blackwins\na b\n";
  certify("game --after a", {scratch.write("row.pg", row)});
  CHECK(code_against({scratch.write("more.pg", row + "b c\n")}) == 1);
  CHECK(code_against({scratch.write("begun.pg", row + "#blackinitials\nc\n")}) == 1);
  CHECK(code_against({race}) == 1);

  certify("imo2018 --max --graph", {scratch.write("path.txt", "a b\nb c\n")});
  CHECK(code_against({scratch.write("triangle.txt", "a b\nb c\nc a\n")}) == 1);

  const Command pawns = {source_file("examples/pawns-domain.bddl"), source_file("examples/pawns-3x5.bddl")};
  certify("game --depth 2", pawns);
  CHECK(code_against({pawns[0]}) == 1);
  REQUIRE(synth("angel --p 1 --rounds 2 --cert", {scratch / "c"}).code == 0);
  CHECK(code_against({race}) == 1);
}

TEST_CASE("a pick of no values is a move like any other", "[cli]") {
  const Scratch scratch;
  const std::string game = scratch.write(
      "nod.game", "players Ann, Bo\nAnn picks nod[2..1]: bool\nBo picks x: 1..3\nif x == 2 { Bo wins }\nAnn wins\n");
  const Command nod = {game, "--after", "", "--for", "Bo", "--json", "--cert", scratch / "c"};
  CHECK(synth("game --depth 1", nod).json()["answer"] == false);
  CHECK(synth("game --depth 2", nod).json()["answer"] == true);
  // Before the nod, Bo cannot win in one pick. That proof must not pass for the position after it.
  REQUIRE(synth("game --for Bo --depth 1", {game, "--cert", scratch / "c"}).code == 0);
  Json moved = Json::parse(read_text(scratch / "c"));
  moved["question"]["after"] = {""};
  CHECK(fate_of(dump(moved)) == Fate::kRefused);
  for (const char* illegal : {"0", "2.5", "x"}) {
    moved["question"]["after"] = {"", illegal};
    CHECK(fate_of(dump(moved)) == Fate::kMalformed);
  }
}

}  // namespace synth::test
