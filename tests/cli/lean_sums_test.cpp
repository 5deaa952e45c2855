// Proofs by nimbers and by races, in Lean.
#include "export/lean/export.hpp"
#include "lean_files.hpp"
#include "sum_games.hpp"

namespace synth::test {
namespace {

std::string exported_by_sums(const std::string& source, const Json& keys = Json::object()) {
  INFO(source);
  const std::string text = lean_file(by_sums_alone(sum_question(source, keys)).certificate.value(), {});
  REQUIRE(has(text, "Placement.wins _ parts"));
  return text;
}

std::string random_placement(Random& random, bool is_impartial) {
  const std::string board = board_with_holes(random, 12);
  if (is_impartial) return taking_turns(board, random_tile(random, "p"));
  const std::string first = random_tile(random, "A");
  return board + "loop {\n" + first + random_tile(random, "B") + "}\n";
}

}  // namespace

TEST_CASE("Lean checks nimbers and races, and refuses other rules or another winner", "[lean-sums]") {
  const Scratch scratch;
  const std::string pins = exported_by_sums(row_of_pins(9) + "var p: players = A\nwhile any(k: 1..n | up[k]) {\n" +
                                            kPinsTurn + "\np = other(p)\n}\np loses\n");
  CHECK((has(pins, "Nimbers.ahead") && has(pins, "result : Wins rules .hero .start")));
  const std::string dominoes = exported_by_sums(crossed_dominoes(3, 3));
  CHECK((has(dominoes, "Race.ahead") && has(dominoes, "result : Wins rules .hero .start")));
  const std::string colours = exported_by_sums(
      "endless play: B wins\n" +
          taking_turns("var c[0..6]: {none, A, B} = none",
                       "p picks x: 1..5 where c[x] == none and c[x - 1] != p and c[x + 1] != p\nc[x] = p"),
      {{"for", "B"}});
  CHECK(has(colours, "HoldsOut rules .hero .start"));
  // The winner loses some moves, in the rules and in the plans alike.
  const std::string one_pin = changed(changed(pins, ".pick .hero 0 1 fun", ".pick .hero 0 0 fun"),
                                      ".pick .hero (.num 0) (.num 1)", ".pick .hero (.num 0) (.num 0)");
  const std::string narrower = changed(changed(dominoes, ".pick .hero 2 3 fun", ".pick .hero 2 2 fun"),
                                       ".pick .hero (.num 2) (.num 3)", ".pick .hero (.num 2) (.num 2)");
  require_told_apart(scratch, {pins, dominoes, colours},
                     {one_pin, narrower, changed(pins, "result : Wins rules .hero", "result : Wins rules .foe")});
}

// scripts/lean-games asks for more of them.
TEST_CASE("Lean accepts the sums of seeded placement games", "[lean-sums]") {
  const Scratch scratch;
  Random random(lean_setting("SYNTH_LEAN_SEED", 1));
  std::vector<std::string> files;
  while (std::ssize(files) < 2 + (lean_setting("SYNTH_LEAN_GAMES", 0) / 10)) {
    const std::string source = random_placement(random, files.size() % 2 == 0);
    if (by_sums_alone(sum_question(source)).certificate) files.push_back(exported_by_sums(source));
  }
  require_told_apart(scratch, files, {});
}

// scripts/lean-games runs it.
TEST_CASE("Lean proves Cram on 5x5, and Domineering on 7x7 with --native", "[.lean-long]") {
  const Scratch scratch;
  require_accepted(scratch, exported(scratch, "game --set w=5 --set h=5", {source_file("examples/cram.game")}),
                   "¬ Wins rules .hero .start");
  require_accepted(scratch, exported(scratch, "game --set w=4 --set h=4", {source_file("examples/connect-four.game")}),
                   "¬ Wins rules .hero .start");
  REQUIRE(synth("game --set w=7 --set h=7", {source_file("examples/domineering.game"), "--cert", scratch / "c.json"})
              .code == 0);
  REQUIRE(synth("show --native", {scratch / "c.json", "--lean", scratch / "a.lean"}).code == 0);
  const Ran ran = lean({scratch / "a.lean"});
  CHECK((ran.code == 0 && !has(ran.out, "sorry") && has(read_text(scratch / "a.lean"), "result : Wins rules .hero")));
}

TEST_CASE("a nimber is not for Lean, and nothing is written", "[sums]") {
  const Scratch scratch;
  REQUIRE(synth("game --nimber", {source_file("examples/cram.game"), "--cert", scratch / "c.json"}).code == 0);
  const Ran ran = synth("show", {scratch / "c.json", "--lean", scratch / "a.lean"});
  CHECK((ran.code == 2 && has(ran.err, "without --nimber") && !std::filesystem::exists(scratch / "a.lean")));
}

}  // namespace synth::test
