// Positions, tables, explanations, and a user's own benchmarks.
#include "api/around.hpp"

#include <fmt/format.h>

#include "brute_force.hpp"
#include "literal_play.hpp"
#include "random_programs.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

void require_positions_agree(const Game& game, Random& random) {
  std::vector<std::string> moves;
  for (auto referee = replayed(game, {}); !referee->winner();) {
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

/// One step, in which row and column each pick 0 or 1. The goal values are row's and column's, for 00, 01, 10 and 11.
std::string matrix_game(const std::array<std::pair<int, int>, 4>& goals) {
  std::string text =
      "(role row) (role column) (bit 0) (bit 1) (<= (legal row (r ?b)) (bit ?b)) (<= (legal column (c ?b)) (bit ?b))\n"
      "(<= (next (cell ?r ?c)) (does row (r ?r)) (does column (c ?c))) (<= terminal (true (cell ?r ?c)))\n";
  for (int i = 0; i < 4; ++i)
    text += fmt::format("(<= (goal row {0}) (true (cell {2} {3}))) (<= (goal column {1}) (true (cell {2} {3})))\n",
                        goals[i].first, goals[i].second, i / 2, i % 2);
  return text;
}

}  // namespace

TEST_CASE("each position of a play has the answer of the literal rules", "[around]") {
  Random random(31);
  for (int i = 0; i < share_of(10); ++i) {
    require_positions_agree(*question_from(R"({"game": "imo2018", "board": "3x3", "k": 3, "fuel": 3})"), random);
    require_positions_agree(
        *question_from(
            R"({"game": "angel", "p": 1, "box": 1, "burns": 2, "rounds": 2, "burned": ["0,0", "0,1", "1,0"]})"),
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

TEST_CASE("the winner of a GDL game is sure of the greater goal value", "[around]") {
  const Scratch scratch;
  const auto asked = [&](const std::array<std::pair<int, int>, 4>& goals, const std::string& flags) {
    return synth("game --json " + flags, {scratch.write("matrix.gdl", matrix_game(goals))}).json();
  };
  const std::array<std::pair<int, int>, 4> second_row = {{{100, 100}, {0, 70}, {30, 20}, {60, 10}}};
  const Json found = asked(second_row, "--winner --moves");
  CHECK(found["answer"] == false);
  CHECK(found["winner"] == "row");
  CHECK(found["moves"] == Json{"(r 1)"});
  CHECK(asked(second_row, "--winner --for column")["winner"] == "row");
  CHECK(asked(second_row, "--moves --for column --score 20")["moves"] == Json{"(c 0)"});
  CHECK(asked(second_row, "--winner --after 'r 0' --after 'c 0'")["winner"] == "draw");
  CHECK(asked(second_row, "--winner --after 'r 0' --after 'c 1'")["winner"] == "column");
  CHECK(asked(second_row, "--winner --for column --after 'c 1' --after 'r 1'")["winner"] == "row");
  CHECK(has(asked(second_row, "--after 'r 0'")["error"].get<std::string>(), "half a step"));
  // Both are sure of a draw; then only column is; then neither is.
  CHECK(asked({{{50, 50}, {90, 10}, {10, 90}, {100, 100}}}, "--winner")["winner"] == "draw");
  CHECK(asked({{{50, 50}, {0, 100}, {0, 100}, {50, 50}}}, "--winner")["winner"] == "neither");
  CHECK(asked({{{9, 1}, {1, 9}, {1, 9}, {9, 1}}}, "--winner --for column")["winner"] == "neither");
}

TEST_CASE("a step in which neither role has a choice is restated for the other", "[around]") {
  const Scratch scratch;
  const std::string file = scratch.write(
      "idle.gdl",
      "(role p) (role q) (init one) (legal p rest) (<= (legal q wait) (true one)) (<= (next two) (true one))"
      "(<= (legal q (bid 3)) (true two)) (<= (legal q (bid 7)) (true two)) (<= (next (got ?n)) (does q (bid ?n)))"
      "(<= terminal (true (got ?n))) (goal p 5) (<= (goal q ?n) (true (got ?n)))");
  const Json found = synth("game --json --winner --moves --after rest", {file}).json();
  CHECK(found["winner"] == "q");
  CHECK(found["moves"] == Json{"(bid 7)"});
}

TEST_CASE("White wins as Breaker where she has no goal, and the turns fill the board", "[around]") {
  const Scratch scratch;
  // White starts, and loses only with s, which lets Black take the cell that his two sets share.
  const std::string cells = "#positions\np q r s\n#blackwins\np q\nq r\n#blackturns\nt2 t4\n#times\nt1 t2 t3 t4\n";
  const std::string file = scratch.write("fork.pg", cells);
  const auto asked = [&](const std::string& flags) { return synth("game --json " + flags, {file}).json(); };
  const Json found = asked("--winner --moves");
  CHECK(found["answer"] == false);
  CHECK(found["winner"] == "white");
  CHECK(found["moves"] == Json{"p", "q", "r"});
  CHECK(asked("--for white --moves --winner")["moves"] == found["moves"]);
  const Json lost = asked("--for white --after s --winner --moves");
  CHECK(lost["answer"] == false);
  CHECK(lost["winner"] == "black");
  CHECK(lost["moves"] == Json{"q"});
  CHECK(asked("--winner --depth 3")["winner"] == "draw");
  CHECK(synth("game --winner --json", {scratch.write("goal.pg", cells + "#whitewins\np q r\n")}).json()["winner"] ==
        "draw");
  CHECK(synth("game --for white --shortest", {file}).code == 2);
  CHECK(synth("game --for white", {file, "--emit", scratch / "fork.qcir"}).code == 2);

  CHECK(has(synth("game --for white", {file, "--cert", scratch / "c.json"}).out, "White can force a win as Breaker"));
  CHECK(synth("check --json", {scratch / "c.json"}).json()["answer"] == true);
  Json certificate = Json::parse(read_text(scratch / "c.json"));
  certificate["answer"] = false;
  CHECK(fate_of(dump(certificate)) == Fate::kRefused);
  certificate["question"].erase("breaker");
  const Question stored = question_from(dump(certificate["question"]));
  CHECK(solved(stored).verdict().answer == false);
  CHECK(has(stored->aim(), "a set of her own"));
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
