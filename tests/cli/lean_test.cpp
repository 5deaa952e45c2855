// SYNTH_LEAN names Lean 4, which `scripts/test --all` installs.
#include "testing.hpp"

namespace synth::test {
namespace {

Ran lean(const Command& arguments) {
  const char* program = std::getenv("SYNTH_LEAN");
  return run(joined({program != nullptr ? program : "lean"}, arguments));
}

std::string exported(const Scratch& scratch, std::string_view question, const Command& more = {}) {
  REQUIRE(synth(question, joined(more, {"--threads", "1", "--cert", scratch / "c.json"})).code == 0);
  REQUIRE(synth("show", {scratch / "c.json", "--lean", scratch / "a.lean"}).code == 0);
  return read_text(scratch / "a.lean");
}

void require_accepted(const Scratch& scratch, const std::string& text, std::string_view theorem) {
  CHECK(has(text, theorem));
  CHECK((!has(text, "sorry") && !has(text, "native_decide") && !has(text, "import")));
  const Ran ran = lean({scratch.write("a.lean", text)});
  INFO(ran.out.substr(0, 2000));
  CHECK(ran.code == 0);
  CHECK(ran.out.ends_with("'result' depends on axioms: [propext, Classical.choice, Quot.sound]\n"));
}

/// Replaces the first entry of the list that follows `marker`, up to `end`.
void require_refused(const Scratch& scratch, std::string text, std::string_view marker, char end,
                     std::string_view wrong) {
  const std::size_t at = text.find(marker, text.find("## The certificate"));
  REQUIRE(at != std::string::npos);
  const std::size_t first = at + marker.size();
  const Ran ran = lean({scratch.write("a.lean", text.replace(first, text.find(end, first) - first, wrong))});
  CHECK((ran.code != 0 && has(ran.out, "decide")));
}

}  // namespace

TEST_CASE("Lean proves the olympiad's 100, and refuses a wrong cell", "[lean]") {
  const Scratch scratch;
  const std::string text = exported(scratch, "imo2018 --board 20 --max");
  require_accepted(scratch, text, "CanEnsure 100 400 [] [] ∧ (∀ K, CanEnsure K 400 [] [] → K ≤ 100)");
  require_refused(scratch, text, "def ben : List (List Nat) := [[", ',', "210");
}

TEST_CASE("Lean proves 8 for 5x5 from lemmas, and refuses a wrong cell", "[lean]") {
  const Scratch scratch;
  const std::string text = exported(scratch, "imo2018 --board 5 --max");
  require_accepted(scratch, text, "CanEnsure 8 25 [] [] ∧ (∀ K, CanEnsure K 25 [] [] → K ≤ 8)");
  require_refused(scratch, text, "(.moves [(", ',', "25");
}

TEST_CASE("Lean proves the Angel safe, and refuses a wrong square", "[lean]") {
  const Scratch scratch;
  const std::string text = exported(scratch, "angel --p 2 --rounds 10");
  require_accepted(scratch, text, "FiniteAngelWins 2 10");
  require_refused(scratch, text, "[(0, 0)],\n  [(", ',', "9");
  require_accepted(scratch, exported(scratch, "angel --p 1000 --rounds 4000000"), "FiniteAngelWins 1000 4000000");
}

TEST_CASE("Lean takes graphs, given stones and fuel", "[lean]") {
  const Scratch scratch;
  require_accepted(
      scratch, exported(scratch, "imo2018 --max --method qbf --blue 1 --graph", {source_file("examples/petersen.col")}),
      "CanEnsure 3 10 [] [0]");
  require_accepted(scratch, exported(scratch, "imo2018 --board 3x4 --max --red 0,0 --fuel 2"),
                   "CanEnsure 3 2 [(0, 0)] []");
}

TEST_CASE("Lean's verified checker accepts the suites' LRAT proofs", "[lean]") {
  const Scratch scratch;
  REQUIRE(synth("bench generate", {scratch / "suite"}).code == 0);
  Command pairs = {"--run", source_file("tests/scripts/lrat.lean")};
  const Json manifest = Json::parse(read_text(scratch / "suite/manifest.json"));
  for (const Json& instance : manifest["instances"]) {
    if (!instance.contains("proof")) continue;
    for (const char* key : {"file", "proof"}) pairs.push_back(scratch / ("suite/" + instance[key].get<std::string>()));
  }
  REQUIRE(pairs.size() >= 6);
  CHECK(lean(pairs).code == 0);
  std::swap(pairs[3], pairs[5]);
  CHECK(lean(pairs).code == 1);
}

TEST_CASE("what Lean cannot take is refused by name", "[cli]") {
  const Scratch scratch;
  for (const auto& [question, name] : {std::pair("imo2026 --theta 90", "imo2026"),
                                       {"angel --p 1 --rounds 9", "lemmas"},
                                       {"angel --p 1 --box 1 --rounds 2", "--box"}}) {
    REQUIRE(synth(question, {"--cert", scratch / "c.json"}).code == 0);
    const Ran ran = synth("show", {scratch / "c.json", "--lean", scratch / "a.lean"});
    CHECK((ran.code == 2 && has(ran.err, name) && !std::filesystem::exists(scratch / "a.lean")));
  }
}

}  // namespace synth::test
