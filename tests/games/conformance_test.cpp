// What every game in the table must do.
#include "kernel/games/file_game.hpp"
#include "kernel/games/front_end.hpp"
#include "present/explain.hpp"
#include "present/play.hpp"
#include "referees/positions.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

/// A small bounded question for each row and each front end, by its name.
std::map<std::string, Command> sample_questions() {
  return {{"imo2018", split_command("imo2018 --board 3 --k 3")},
          {"angel", split_command("angel --p 1 --box 1 --rounds 3")},
          {"imo2026", split_command("imo2026 --theta 45 --cuts 2")},
          {"game", {"game", source_file("examples/tic-tac-toe.pg"), "--depth", "5"}},
          {"language bddl",
           {"game", source_file("examples/pawns-domain.bddl"), source_file("examples/pawns-3x5.bddl"), "--depth", "7"}},
          {"language gdl", {"game", source_file("examples/tic-tac-toe.gdl"), "--depth", "5"}},
          {"language rpg", {"game", source_file("examples/thermostat.rpg"), "--depth", "3"}},
          {"language game", {"game", source_file("examples/notakto.game"), "--depth", "6"}}};
}

void require_conformance(const Command& words) {
  const Scratch scratch;
  const Ran asked = synth("", joined(words, {"--json", "--cert", scratch / "c.json"}));
  REQUIRE(asked.json()["checked"] == true);
  const Certificate certificate = load_certificate(scratch / "c.json");
  const Json question = certificate.question->json();
  CHECK(question_from(dump(question))->json() == question);
  CHECK(solved(certificate.question).verdict() == certificate.claim);
  Json stray = question;
  stray["no such key"] = 1;
  CHECK(has(input_error([&] { question_from(dump(stray)); }), "no such key"));
  for (const Side side : {Side::kHero, Side::kFoe})
    CHECK(side_named(*certificate.question, certificate.question->player(side)) == side);

  Json checked = synth("check --json", {scratch / "c.json"}).json();
  Json alone = run({SYNTH_CHECK_PROGRAM, "--json", scratch / "c.json"}).json();
  checked["seconds"] = alone["seconds"] = 0;
  CHECK(checked == alone);
  CHECK(checked["answer"] == asked.json()["answer"]);
  Json flipped = Json::parse(read_text(scratch / "c.json"));
  flipped["answer"] = flipped["answer"] != true;
  CHECK(run({SYNTH_CHECK_PROGRAM, scratch.write("bad.json", dump(flipped))}).code == 1);

  CHECK(has(synth("show", {scratch / "c.json"}).out, headline(certificate)));
  CHECK(strategy_svg(certificate).ends_with("</svg>\n"));
  CHECK(synth("play", {scratch / "c.json"}, "help\nquit\n").code == 0);
  CHECK(synth("", joined(words, {"--emit", scratch / "q.smt2"})).code == 0);
  CHECK(has(synth("", {words[0], "--help"}).out, "Examples:"));
}

}  // namespace

TEST_CASE("every game is asked, saved, checked, shown, played and written", "[conformance]") {
  std::vector<std::string> names;
  for (const GameRow& row : game_table()) names.emplace_back(row.name);
  for (const FrontEnd& row : front_ends()) names.push_back("language " + std::string(row.language));
  for (const std::string& name : names) {
    INFO(name);
    REQUIRE(sample_questions().contains(name));
    require_conformance(sample_questions().at(name));
  }
}

TEST_CASE("synth-check opens every stored certificate, and holds no solver", "[conformance]") {
  for (const char* folder : {"tests/fixtures/certificates-1", "tests/fixtures/certificates-2",
                             "tests/fixtures/certificates-3", "tests/fixtures/packed-1"}) {
    for (const auto& entry : std::filesystem::directory_iterator(source_file(folder))) {
      INFO(entry.path().string());
      CHECK(run({SYNTH_CHECK_PROGRAM, entry.path().string()}).code == 0);
    }
  }
  for (const char* mark : {"Z3_mk_", "CaDiCaL6Solver", "sparsenauty"}) {
    CHECK(run({"grep", "-q", mark, SYNTH_PROGRAM}).code == 0);
    CHECK(run({"grep", "-q", mark, SYNTH_CHECK_PROGRAM}).code == 1);
  }
}

}  // namespace synth::test
