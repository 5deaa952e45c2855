// The program, as a script sees it.
#include "testing.hpp"

namespace synth::test {

TEST_CASE("the headline questions are decided by either solver, and checked", "[cli]") {
  for (const std::string solver : {"cadical", "z3"}) {
    for (const auto& [question, truth] : {std::pair("imo2018 --board 8 --k 16", true),
                                          {"angel --p 2 --rounds 10", true},
                                          {"imo2018 --board 8 --k 17", false}}) {
      const Json json = synth(question, {"--solver", solver, "--json"}).json();
      CHECK((json["answer"] == truth && json["checked"] == true && json["playouts"] > 0));
      CHECK((json["method"] == "template" && json["solver"] == solver));
    }
  }
  CHECK(has(synth("imo2018 --board 8 --k 16").out, "Amy keeps to"));
  CHECK(has(synth("angel --p 2 --rounds 10").out, "Rounds 1 to 10"));
}

TEST_CASE("exit codes and keys follow the contract", "[cli]") {
  CHECK(synth("imo2018 --board 3 --k 4 --sat-exit-codes").code == 10);
  CHECK(synth("imo2018 --board 3 --k 5 --sat-exit-codes").code == 20);
  CHECK(synth("imo2018 --board 5 --k 8 --method template --sat-exit-codes").code == 0);
  const Ran open = synth("imo2018 --board 5 --max --method template --json");
  CHECK((open.code == 3 && open.json()["reason"] == "no template" && open.json()["value"].is_null()));
  CHECK((open.json()["lower"] == 7 && open.json()["upper"] >= 8));
  CHECK(synth("angel --p 1 --box 1 --burned -1,0 --burned=0,-1 --max --json").json()["value"] == 3);
  CHECK(synth("imo2026 --all-theta --cuts 2 --json").json()["thetas"] == Json{"90", "60", "45"});
  CHECK(synth("game --for white --json", {source_file("examples/tic-tac-toe.pg")}).json()["answer"] == false);
  CHECK(synth("game --shortest --json", {source_file("examples/tic-tac-toe.pg")}).json()["answer"] == false);
  CHECK(synth("game --shortest --json", {source_file("examples/l-tetromino.pg")}).json()["value"] == 7);
  CHECK(synth("imo2018 --max --json --graph", {source_file("examples/petersen.col")}).json()["value"] == 3);
  CHECK(has(synth("--version").out, "CaDiCaL"));
  CHECK(has(synth("--help").out, "Examples"));
}

TEST_CASE("bad usage is exit 2, with its cause in the JSON", "[cli]") {
  const std::vector<std::pair<const char*, const char*>> cases = {
      {"imo2018 --board 129 --k 1", "128"},
      {"imo2018 --board 4", "--k or --max"},
      {"imo2018 --board 4 --k -1", "--k"},
      {"imo2018 --board 4 --k 2 --red 4,0", "off the board"},
      {"imo2018 --board 4 --k 2 --red 0,0 --blue 0,0", "both"},
      {"imo2018 --board 4 --k 2 --timeout soon", "--timeout"},
      {"imo2018 --board 4 --k 2 --cert /nonexistent/folder/c.json", "cannot write"},
      {"imo2018 --board 4 --max --emit a.qdimacs", "bounded"},
      {"imo2018 --board 4 --k 2 --emit a.txt", ".qdimacs"},
      {"imo2018 --board 128 --k 4000 --emit a.qdimacs", "4 GB"},
      {"angel --p 1000 --rounds 1000 --emit a.qcir", "too large"},
      {"angel --rounds 3", "--p"},
      {"imo2026 --theta 60 --method qbf", "--method attractor"},
      {"imo2026 --all-theta --triangle 60,60,60", "--triangle"},
      {"game /nonexistent.pg", "cannot read"},
      {"solve", "solve"},
  };
  for (const auto& [line, cause] : cases) {
    const Ran ran = synth(line, {"--json"});
    INFO(line << ": " << ran.out);
    CHECK(ran.code == 2);
    CHECK(has(ran.json()["error"].get<std::string>(), cause));
  }
}

TEST_CASE("a certificate is saved, repeatable, checked and never half written", "[cli]") {
  const Scratch scratch;
  for (const char* name : {"a.json", "b.json"})
    REQUIRE(synth("imo2018 --board 4x5 --max --threads 1 --cert", {scratch / name}).code == 0);
  const std::string text = read_text(scratch / "a.json");
  CHECK(text == read_text(scratch / "b.json"));
  const Json checked = synth("check --json --playouts 3", {scratch / "a.json"}).json();
  CHECK((checked["value"] == 6 && checked["checked"] == true && checked["playouts"] == 6));
  CHECK(synth("imo2018 --board 5 --k 8 --method template --cert", {scratch / "a.json"}).code == 3);
  CHECK(read_text(scratch / "a.json") == text);
  Json wrong = Json::parse(text);
  wrong["value"] = 7;
  CHECK(synth("check", {scratch.write("wrong.json", dump(wrong))}).code == 1);
  CHECK(synth("check", {scratch.write("cut.json", text.substr(0, 50))}).code == 2);
}

TEST_CASE("an output never replaces an input", "[cli]") {
  const Scratch scratch;
  const std::string graph = scratch.write("g", "a b\n");
  CHECK(synth("imo2018 --k 1 --graph", {graph, "--cert", scratch / "./g"}).code == 2);
  CHECK(read_text(graph) == "a b\n");
  const std::string stored = source_file("tests/fixtures/certificates-1/stones-templates.json");
  CHECK(synth("show", {stored, "--svg", scratch / "same", "--lean", scratch / "same"}).code == 2);
}

TEST_CASE("a verdict names its conditions, and no move that only draws", "[cli]") {
  CHECK(has(synth("angel --p 1 --box 1 --max").out, "survives with power 1 within 1 of the origin is 4."));
  CHECK(has(synth("imo2018 --board 20 --fuel 3 --max").out, "on the 20x20 board within 3 rounds is 3."));
  CHECK(synth("game --for white --json", {source_file("examples/tic-tac-toe.pg")}).json()["move"].is_null());
}

TEST_CASE("every stored certificate is explained and drawn", "[cli]") {
  const Scratch scratch;
  for (const auto& entry : std::filesystem::directory_iterator(source_file("tests/fixtures/certificates-1"))) {
    INFO(entry.path().string());
    const Ran shown = synth("show", {entry.path().string()});
    CHECK((shown.code == 0 && std::ranges::count(shown.out, '\n') > 2));
    CHECK(synth("show", {entry.path().string(), "--svg", scratch / "a.svg"}).code == 0);
    CHECK(read_text(scratch / "a.svg").ends_with("</svg>\n"));
  }
}

TEST_CASE("users' names stay text in a drawing", "[cli]") {
  const Scratch scratch;
  REQUIRE(
      synth("imo2018 --k 2 --graph", {scratch.write("g", "<script> a&b\nx y\n"), "--cert", scratch / "c.json"}).code ==
      0);
  REQUIRE(synth("show", {scratch / "c.json", "--svg", scratch / "a.svg"}).code == 0);
  CHECK(has(read_text(scratch / "a.svg"), "&#60;script&#62;"));
}

TEST_CASE("a hopeless question ends as unknown at each limit", "[limits]") {
  const Command hopeless = {SYNTH_PROGRAM, "angel", "--p", "1", "--rounds", "150", "--json"};
  // The outer limit only guards against a hang.
  const auto ends = [&](const Command& before, const Command& after) {
    return run(joined(joined(joined({"timeout", "-s", "KILL", "30"}, before), hopeless), after));
  };
  for (const char* method : {"auto", "qbf"}) {
    const Ran late = ends({}, {"--timeout", "1", "--method", method});
    CHECK((late.code == 3 && late.json()["answer"].is_null() && late.json()["checked"] == false));
  }
  for (const auto& [name, code] : {std::pair("INT", 130), {"TERM", 143}}) {
    const Ran stopped = ends({"timeout", "--preserve-status", "-s", name, "1"}, {});
    CHECK((stopped.code == code && stopped.json()["reason"] == "interrupted"));
  }
  CHECK(ends({}, {"--memory", "60", "--method", "qbf"}).json()["reason"] == "memory");
  CHECK(synth("imo2026 --theta 0.001 --timeout 1 --json").json()["reason"] == "timeout");
}

TEST_CASE("bounds proved before a limit are saved", "[limits]") {
  const Scratch scratch;
  const Ran ran = synth("angel --p 2 --max --timeout 1 --json --cert", {scratch / "c.json"});
  CHECK((ran.code == 3 && ran.json()["lower"] >= 24 && ran.json()["upper"].is_null()));
  CHECK(synth("check --json", {scratch / "c.json"}).json()["lower"] == ran.json()["lower"]);
}

}  // namespace synth::test
