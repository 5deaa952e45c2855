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
