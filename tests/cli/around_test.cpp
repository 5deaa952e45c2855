// Positions, tables, explanations, and a user's own benchmarks.
#include "synth/around.hpp"

#include "brute_force.hpp"
#include "literal_play.hpp"
#include "random_programs.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

void require_positions_agree(const RefereedGame& game, Random& random) {
  std::vector<std::string> moves;
  for (auto referee = game.replayed({}); !referee->winner();) {
    const Move move = referee->some_move(random, false);
    moves.push_back(referee->spell(move));
    referee->play(move);
    INFO(dump(game.json()) << dump(Json(moves)));
    REQUIRE(hero_wins_after(game, moves, {.check = {.playouts = 2}}) == literally_wins(game, moves));
  }
}

Json asked_about(const std::string& example, const std::string& flags) {
  return synth("game --json " + flags, {source_file("examples/" + example)}).json();
}

}  // namespace

TEST_CASE("each position of a play has the answer of the literal rules", "[around]") {
  Random random(31);
  for (int i = 0; i < share_of(10); ++i) {
    require_positions_agree(
        *question_from(R"({"game": "imo2018", "board": "3x3", "k": 3, "fuel": 3})").as<RefereedGame>(), random);
    require_positions_agree(
        *question_from(
             R"({"game": "angel", "p": 1, "box": 1, "burns": 2, "rounds": 2, "burned": ["0,0", "0,1", "1,0"]})")
             .as<RefereedGame>(),
        random);
    require_positions_agree(with_bound(example_game("tic-tac-toe.pg"), 5), random);
    require_positions_agree(with_bound(program_game(read_text(source_file("examples/notakto.game"))), 4 + (i % 3)),
                            random);
  }
}

TEST_CASE("winners, winning moves, and illegal ones", "[around]") {
  CHECK(asked_about("tic-tac-toe.pg", "--winner")["winner"] == "draw");
  CHECK(asked_about("tic-tac-toe.gdl", "--winner --after '(mark 2 2)' --after 'mark 1 2'")["winner"] == "cross");
  CHECK(asked_about("nim.game", "--moves")["moves"] == Json{"1,2"});
  CHECK(asked_about("nim.game", "--moves --after 1,2")["moves"].empty());
  CHECK(asked_about("nim.game", "--moves --after 1,3")["moves"] == Json{"3,1"});
  CHECK(has(asked_about("nim.game", "--after 1,4")["error"].get<std::string>(), "move 1"));
  CHECK(synth("angel --p 1 --burns 9 --rounds 1 --winner --json").json()["winner"] == "devil");
  const Scratch scratch;
  CHECK(synth("game --after 1,3 --cert", {scratch / "c.json", source_file("examples/nim.game")}).code == 0);
  CHECK(synth("check --json", {scratch / "c.json"}).json()["answer"] == false);
  CHECK(synth("imo2018 --board 3 --k 3 --after 1,1 --cert", {scratch / "d.json"}).code == 2);
}

TEST_CASE("ranges make a table, a grid and a CSV file", "[around]") {
  const Scratch scratch;
  const Ran ran = synth("game --set w=1..2 --set h=1..3 --winner --csv",
                        {scratch / "t.csv", source_file("examples/domineering.game")});
  CHECK(has(ran.out, "w across, h down"));
  CHECK(has(read_text(scratch / "t.csv"), "\n2,1,false,Across,"));
  const Json table = synth("imo2018 --board 3..4 --max --json").json()["table"];
  CHECK(table[1]["set"] == Json{{"board", 4}});
  CHECK(table[1]["value"] == 4);
  CHECK(synth("imo2018 --board 4..3 --max").code == 2);
  CHECK(synth("imo2018 --board 3 --k 0..999999").code == 2);
}

TEST_CASE("explanations name what is regular, and the best defence", "[around]") {
  const Scratch scratch;
  CHECK(has(synth("imo2018 --board 8 --max --cert", {scratch / "s.json"}).out, "repeating this 4x4 block"));
  CHECK(!has(synth("show --side amy", {scratch / "s.json"}).out, "Ben splits"));
  CHECK(!has(synth("show --bare", {scratch / "s.json"}).out, "Amy"));
  CHECK(has(synth("game --cert", {scratch / "h.json", source_file("examples/hex.pg")}).out, "The best defence"));
  CHECK(synth("show", {scratch / "h.json", "--dot", scratch / "h.dot", "--svg", scratch / "h.svg"}).code == 0);
  CHECK(has(read_text(scratch / "h.dot"), "hero0 -> hero1"));
  CHECK(has(read_text(scratch / "h.svg"), "<polygon"));
  CHECK(has(synth("play", {scratch / "h.json"}, "hint\n").out, "To hold out, try"));
  CHECK(has(synth("imo2026 --theta 179.9").out, "179.9"));
}

TEST_CASE("a game of one's own becomes a family, a campaign and its plots", "[around]") {
  const Scratch scratch;
  const std::string question =
      shell_line({"game", source_file("examples/domineering.game"), "--set", "w=2..3", "--set", "h=2", "--depth", "3"});
  REQUIRE(synth("bench generate --emit-as qcir", {scratch / "suite", "--question", question}).code == 0);
  const std::string program = shell_line({SYNTH_PROGRAM});
  const Command campaign = {scratch / "suite",
                            "--results",
                            scratch / "out",
                            "--solver",
                            "synth",
                            "--solver",
                            "plain=" + program + " bench plain {question}"};
  CHECK(has(synth("bench run --only '*w2*'", campaign).out, "Finished 2 of 2"));
  CHECK(has(synth("bench run", campaign).out, "Finished 2 of 2"));
  const Json report =
      synth("bench report --json", {scratch / "out", "--scatter", scratch / "s.svg", "--runs-csv", scratch / "r.csv"})
          .json();
  CHECK(report["solvers"]["plain"]["solved"] == 2);
  CHECK(report["solvers"]["plain"]["unique"] == 0);
  CHECK(report["virtual_best"]["solved"] == 2);
  CHECK(has(read_text(scratch / "r.csv"), "plain,domineering/domineering-w3.qcir,solved,"));
  std::filesystem::remove(scratch / "suite/manifest.json");
  CHECK(has(synth("bench run --solver 'yes=sh -c \"exit 10\"'", {scratch / "suite", "--results", scratch / "bare"}).out,
            "Finished 2 of 2"));
}

}  // namespace synth::test
