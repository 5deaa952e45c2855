// Signals, limits and files, at the edges.
#include "testing.hpp"

namespace synth::test {
namespace {

/// In the script, "$0" is the program and "$1" a scratch folder.
Ran shell(const Scratch& scratch, const std::string& script) {
  return run({"bash", "-c", script, SYNTH_PROGRAM, scratch / ""});
}

}  // namespace

TEST_CASE("a name in brackets is that name", "[cli]") {
  const Scratch scratch;
  const std::string graph = scratch.write("g", "[a] b\n[a] c\na\n");
  CHECK(synth("imo2018 --max --json --red [a] --graph", {graph}).json()["value"] == 2);
  CHECK(synth("imo2018 --max --json --blue=[b] --graph", {graph}).code == 2);
  CHECK(synth("imo2018 --json --k 4 --blue b c --graph", {graph}).json()["answer"] == false);
}

TEST_CASE("a verdict outlives a failed save", "[cli]") {
  const Ran full = synth("imo2018 --board 3 --k 2 --json --cert /dev/full");
  CHECK((full.code == 2 && full.json()["answer"] == true && has(full.json()["error"].get<std::string>(), "No space")));
  const Scratch scratch;
  const Ran capped = shell(scratch, R"(ulimit -f 1; "$0" imo2018 --board 5 --k 8 --json --cert "$1c.json")");
  CHECK((capped.code == 2 && capped.json()["answer"] == true && has(capped.err, "too large")));
  CHECK(std::filesystem::is_empty(scratch / ""));
}

TEST_CASE("a certificate on standard output is appended", "[cli]") {
  const Scratch scratch;
  const std::string log = scratch.write("log", "earlier\n");
  REQUIRE(shell(scratch, R"("$0" imo2018 --board 3 --k 2 --cert /dev/stdout >>"$1log")").code == 0);
  CHECK((read_text(log).starts_with("earlier\n{\"format\":1") && has(read_text(log), "True: Amy")));
}

TEST_CASE("a weaker certificate does not replace a stronger one", "[cli]") {
  const Scratch scratch;
  REQUIRE(synth("imo2018 --board 5 --max --cert", {scratch / "c.json"}).code == 0);
  const std::string strong = read_text(scratch / "c.json");
  const Ran weak = synth("imo2018 --board 5 --max --method template --cert", {scratch / "c.json"});
  CHECK((weak.code == 3 && has(weak.err, "stronger") && read_text(scratch / "c.json") == strong));
}

TEST_CASE("a run that ends as unknown keeps the complete certificate of any question", "[cli]") {
  const Scratch scratch;
  const Command file = {"--cert", scratch / "c"};
  const std::string unknown = "imo2018 --board 5 --max --method template";
  for (const char* earlier :
       {"angel --p 1 --rounds 3", "imo2026 --theta 60", "imo2018 --board 3 --k 2 --cert-format packed"}) {
    REQUIRE(synth(earlier, file).code == 0);
    const Json proved = synth("check --json", {scratch / "c"}).json()["proves"];
    const Ran later = synth(unknown, file);
    CHECK((later.code == 3 && has(later.err, "complete certificate")));
    CHECK(synth("check --json", {scratch / "c"}).json()["proves"] == proved);
  }
  std::filesystem::remove(scratch / "c");
  REQUIRE(synth(unknown, file).code == 3);
  CHECK(synth("check --json", {scratch / "c"}).json()["lower"] > 0);
}

TEST_CASE("a file that is refused as it is read holds no certificate", "[cli]") {
  const Scratch scratch;
  REQUIRE(synth("game --cert", {scratch / "c.json", source_file("examples/nim.game")}).code == 0);
  const std::string file = scratch.write("c.json", replaced(read_text(scratch / "c.json"), "Alice", "Alicia"));
  REQUIRE(synth("check", {file}).code == 1);
  CHECK(synth("imo2018 --board 5 --max --method template --cert", {file}).code == 3);
  CHECK(synth("check --json", {file}).json()["lower"] > 0);
}

TEST_CASE("the certificate of a draw has both halves", "[cli]") {
  const Scratch scratch;
  const std::string file = scratch / "draw";
  const std::string game = source_file("examples/tic-tac-toe.pg");
  for (const char* format : {"packed", "json"}) {
    REQUIRE(synth("game --after b2 --winner", {game, "--cert", file, "--cert-format", format}).code == 0);
    const Json report = run({SYNTH_CHECK_PROGRAM, file, "--json", "--against", game}).json();
    CHECK((report["answer"] == false && report["about"]["question"]["for"] == "black"));
    REQUIRE(report["also"].size() == 1);
    CHECK((report["also"][0]["answer"] == false && report["also"][0]["about"]["question"]["for"] == "white"));
    CHECK(has(run({SYNTH_CHECK_PROGRAM, file}).out, "Also checked: White cannot"));
  }
  for (const auto& [player, opponent] : {std::pair("Black", "White"), {"White", "Black"}}) {
    CHECK(synth("show", {file, "--side", player}).out.starts_with(std::string(opponent) + " cannot"));
    CHECK(has(synth("play", {file, "--as", player}).out, std::string("You are ") + player));
  }
  for (const char* half : {"", "/also/0"}) {
    Json damaged = Json::parse(read_text(file));
    Json& part = damaged[Json::json_pointer(half)];
    part["answer"] = part["proofs"][0]["answer"] = true;
    CHECK(run({SYNTH_CHECK_PROGRAM, scratch.write("damaged", dump(damaged))}).code == 1);
  }
}

TEST_CASE("a winner's certificate has each question once", "[cli]") {
  const Scratch scratch;
  const auto further = [&](const std::string& name, const std::string& text, const std::string& flags) {
    REQUIRE(synth("game --winner --moves " + flags, {scratch.write(name, text), "--cert", scratch / "c"}).code == 0);
    return synth("check --json", {scratch / "c"}).json().value("also", Json::array());
  };
  const std::string one_pick = "players A, B\nA picks x: 0..1\nif x == 1 { A wins }\ndraw\n";
  CHECK(further("won.game", one_pick, "").empty());
  CHECK(further("won.game", one_pick, "--for B").size() == 1);
  CHECK(further("drawn.game", one_pick, "--after 0").size() == 1);
  const Json lead = further("lead.gdl",
                            "(role p) (role q) (legal p go) (legal q go) (next over) (<= terminal (true over))"
                            "(goal p 60) (goal q 40)",
                            "");
  CHECK((lead.size() == 2 && lead[1]["answer"] == true && lead[1]["about"]["question"]["lead"] == true));
}

TEST_CASE("signals do not stop a certificate from being saved", "[cli]") {
  const Scratch scratch;
  // The pipe holds the program in the middle of saving.
  const Ran ran = shell(scratch, R"(mkfifo "$1pipe"
    "$0" imo2018 --board 6 --k 11 --method search --threads 1 --cert "$1pipe" &
    { dd bs=1 count=1 status=none; kill -TERM $!; sleep 0.2; kill -TERM $!; cat; } <"$1pipe" >"$1c.json"
    wait $!)");
  CHECK(ran.code == 0);
  CHECK(std::filesystem::file_size(scratch / "c.json") > 100'000);
  CHECK(fate_of(read_text(scratch / "c.json")) == Fate::kAccepted);
}

TEST_CASE("a table that is killed leaves the entries that it has shown", "[cli]") {
  const Scratch scratch;
  shell(scratch, R"(mkfifo "$1pipe"
    "$0" angel --p 1 --rounds 1..40 --threads 1 --csv "$1t.csv" >"$1pipe" &
    { read -r; read -r; read -r; kill -KILL $!; } <"$1pipe"
    wait $!)");
  const std::string table = read_text(scratch / "t.csv");
  CHECK((table.starts_with("rounds,answer") && has(table, "\n3,true") && !has(table, "\n40,")));
}

TEST_CASE("the advice after a limit names only options that the question takes", "[limits]") {
  const auto advice = [](const std::string& line, const Command& more = {}) {
    const Ran ran = synth(line + " --threads 1 --timeout 1", more);
    CHECK((ran.code == 3 && has(ran.out, "--timeout")));
    return std::pair(has(ran.out, "--max"), has(ran.out, "--shortest"));
  };
  const Command cram = {source_file("examples/cram.game"), "--set", "w=7", "--set", "h=7"};
  CHECK(advice("angel --p 1 --rounds 20") == std::pair(true, false));
  CHECK(advice("game", cram) == std::pair(false, true));
  CHECK(advice("game --winner", cram) == std::pair(false, false));
  CHECK(advice("angel --p 1 --max") == std::pair(false, false));
  CHECK(advice("imo2026 --theta 1/1000") == std::pair(false, false));
}

TEST_CASE("an answer is not lost where its strategy is slow to put into words", "[limits]") {
  const Scratch scratch;
  const std::string game = scratch.write("pizza.game", R"(players Ann, Ben
Ben picks slice[1..6]: real where all(i: 1..6 | slice[i] >= 0)
var first: 1..7 = 1
var last: 0..6 = 6
var ahead: real = 0
repeat 3 {
  for p: players {
    p picks side: {front, back}
    let eaten = if side == front then slice[first] else slice[last]
    if side == front { first = first + 1 } else { last = last - 1 }
    ahead = ahead + (if p == Ann then eaten else -eaten)
  }
}
if ahead < 0 { Ben wins }
Ann wins
)");
  const Ran ran = synth("game --timeout 120", {game, "--cert", scratch / "c.json"});
  CHECK((ran.code == 0 && ran.out.starts_with("True: Ann") && has(ran.out, "Checked in full")));
  CHECK(std::filesystem::exists(scratch / "c.json"));
}

TEST_CASE("listing the paths of a board keeps to the memory limit", "[limits]") {
  const Scratch scratch;
  std::ignore = scratch.write("a.cnf", "p cnf 0 0\n");
  // A rook's path across 12 by 12 cells, with too few turns to fill them.
  constexpr int kSide = 12;
  std::map<std::string, std::string> parts;
  for (int cell = 0; cell < kSide * kSide; ++cell) {
    const auto name = [](int number) { return " c" + std::to_string(number); };
    parts["positions"] += name(cell);
    if (cell < 70) parts["times"] += " t" + std::to_string(cell);
    if (cell < 70 && cell % 2 == 0) parts["blackturns"] += " t" + std::to_string(cell);
    if (cell < kSide) parts["startboarder"] += name(cell);
    if (cell >= kSide * (kSide - 1)) parts["endboarder"] += name(cell);
    if (cell >= kSide) parts["neighbours"] += name(cell) + name(cell - kSide) + "\n";
    if (cell % kSide > 0) parts["neighbours"] += name(cell) + name(cell - 1) + "\n";
  }
  std::string game;
  for (const char* heading : {"positions", "times", "blackturns", "startboarder", "endboarder", "neighbours"})
    game += std::string("#") + heading + "\n" + parts[heading] + "\n";
  // A campaign measures the peak.
  const Command solver = {"sh", "-c", R"("$0" game "$1" --memory 100 | grep -q "Unknown: memory" && exit 10)",
                          SYNTH_PROGRAM, scratch.write("paths.pg", game)};
  REQUIRE(synth("bench run --solver", {"a=" + shell_line(solver), scratch / "", "--results", scratch / "out"}).code ==
          0);
  const Json result = Json::parse(read_text(scratch / "out/runs/a/0000-a.cnf.json"));
  CHECK((result["answer"] == true && result["megabytes"] > 40 && result["megabytes"] < 110));
}

TEST_CASE("what is written can be read, and no more than that", "[cli]") {
  const Scratch scratch;
  REQUIRE(synth("imo2026 --cuts 1 --theta 60." + std::string(1000, '1'), {"--cert", scratch / "c.json"}).code == 0);
  CHECK(synth("check", {scratch / "c.json"}).code == 0);
  REQUIRE(
      synth("imo2018 --k 1 --graph", {scratch.write("g", "a\xef\xbf\xbf b\n"), "--cert", scratch / "c.json"}).code ==
      0);
  REQUIRE(synth("show", {scratch / "c.json", "--svg", scratch / "a.svg"}).code == 0);
  CHECK(!has(read_text(scratch / "a.svg"), "\xef\xbf\xbf"));
  const std::string good = read_text(scratch / "c.json");
  CHECK(fate_of(good) == Fate::kAccepted);
  CHECK(fate_of(good + '\0' + "more") == Fate::kMalformed);
  CHECK(fate_of(replaced(good, R"("vertices")", R"("directed":true,"vertices")")) == Fate::kMalformed);
}

TEST_CASE("SIGINT stops Z3", "[limits]") {
  for (const char* line : {"imo2026 --theta 1/1000 --sat-exit-codes", "imo2018 --board 13 --max --solver z3"})
    CHECK(
        run(joined({"timeout", "--preserve-status", "-k", "20", "-s", "INT", "1", SYNTH_PROGRAM}, split_command(line)))
            .code == 130);
}

TEST_CASE("saving, showing and generating keep to the limits", "[limits]") {
  const Scratch scratch;
  std::string path;
  for (int vertex = 1; vertex < 1'000'000; ++vertex)
    path += std::to_string(vertex) + " " + std::to_string(vertex + 1) + "\n";
  std::ignore = scratch.write("path", path);
  CHECK(shell(scratch,
              R"(ulimit -d 600000; "$0" imo2018 --graph "$1path" --k 3 --threads 1 --memory 280 --cert "$1c.json")")
            .code == 0);
  REQUIRE(synth("imo2018 --board 6 --max --cert", {scratch / "six.json"}).code == 0);
  CHECK(synth("show --timeout 0.01", {scratch / "six.json", "--lean", scratch / "A.lean"}).code == 3);
  CHECK(!std::filesystem::exists(scratch / "A.lean"));
  CHECK(synth("bench generate --suite sat --timeout 0.2", {scratch / "suite"}).code == 3);
  CHECK(has(synth("bench generate", {scratch / "smoke"}).err, "1 of "));
}

TEST_CASE("more threads than fit are no reason to give up", "[limits]") {
  CHECK(shell(Scratch(), R"(ulimit -v 4000000; "$0" imo2018 --board 5 --k 8 --threads 32)").code == 0);
}

}  // namespace synth::test
