#include "kernel/games/positional/reader.hpp"
#include "kernel/games/positional/reduced.hpp"
#include "kernel/games/table.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

constexpr std::string_view kHead = "#positions\na b c\n#times\nt1 t2 t3\n#blackturns\nt1 t3\n";

Positional game_from(const std::string& text) {
  const Positional game{parse_positional(decode_text(text), "game.pg")};
  return with_bound(game, game.last_bound());
}

}  // namespace

TEST_CASE("each dialect of a game file gives its answer", "[readers]") {
  const std::vector<std::pair<std::string, bool>> cases = {
      {"#blackwins\na b\nb c\n", true},
      {"#blackwins\na b\nb c\n#firstmoves\na\n", false},
      {"#blackwins\na b\nb c\n#firstmoves\n", true},
      {"#blackwins\na b\nb c\n#whitewins\na\n", false},
      {"#blackwins\n", false},
      {"#version 1.1\n#blackwins\na # b c\n# all\n", true},
      {"# black wins\n#blackwins\n# Black wins:\n# target is a pair\na b\nb c\n\f\n", true},
      {"#blackwins\na\n#blackinitials\na\n", true},
      {"#blackwins\n#neighbours\nb a c\n#startboarder\nb\n#endboarder\na c\n", true},
      {"#edges\nS b\nb a\nb c\na T\nc T\n#source\nS\n#target\nT\n#distances\nanything\n", true},
      {"#edges\nS a\na b\nb T\n#source\nS\n#target\nT\n", false},
      {"#edges\nS T\n#source\nS\n#target\nT\n", true},
  };
  for (const auto& [goal, truth] : cases) {
    INFO(goal);
    CHECK(solved(game_from(std::string(kHead) + goal)).verdict().answer == truth);
  }
}

TEST_CASE("a game file reads the same however it was saved", "[readers]") {
  const std::string clean = read_text(source_file("examples/hex.pg"));
  std::string utf16 = "\xFF\xFE";
  for (const char c : clean) utf16 += std::string{c, '\0'};
  for (const std::string& saved :
       {"\xEF\xBB\xBF" + clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"), replaced(clean, " ", "\t "),
        replaced(clean, "\n", " \n\n"), replaced(clean, "#times", "#TIMES"), utf16}) {
    CHECK(game_from(saved).json() == game_from(clean).json());
  }
}

TEST_CASE("a malformed game file gets its line and cause", "[readers]") {
  const std::string head(kHead);
  const std::vector<std::tuple<std::string, std::string, std::string>> cases = {
      {head + "#blackwins\na z\n", "game.pg:8", "z"},
      {head + "#blackwin\na\n", "game.pg:7", "#blackwin"},
      {head + "#blackwins\na b\n#blackinitials\nc\n#whiteinitials\nc\n", "game.pg:12", "both"},
      {head + "#blackwins\na\n#whitewins\nb\n#blackinitials\na\n#whiteinitials\nb\n", "game.pg",
       "both players have won"},
      {head, "game.pg", "#blackwins"},
      {"#positions\na\n#blackturns\n#blackwins\n", "game.pg", "#times"},
      {"#boardsize\n3 3\n", "game.pg:1", "BDDL"},
      {head + "#blackgoal\n", "game.pg:7", "#blackgoal"},
      {head + "#times\nt4 // more\n", "game.pg:8", "comment"},
      {head + "#blackwins\na b\n## White wins:\nc\n", "game.pg:9", "write #whitewins"},
      {head + "#blackwins\na b\n# firstmoves a c\n", "game.pg:9", "write #firstmoves"},
      {head + "#blackwins\na\n#times\nt4 … t9\n", "game.pg:10", "list them all"},
      {head + "#blackwins\na\n#positions\nd1..d9\n", "game.pg:10", "list them all"},
      {head + "#blackwins\na\n#positions\nd\nwhiteinitials\na\n", "game.pg:11", "#whiteinitials"},
      {head + "#blackwins\na b % or\u2029b c\n", "game.pg:8", "U+2029"},
      {"a b\n" + head, "game.pg:1", "before any section"},
  };
  for (const auto& [text, place, cause] : cases) {
    const std::string error = input_error([&, file = text] { game_from(file); });
    INFO(error);
    CHECK(has(error, place));
    CHECK(has(error, cause));
  }
}

TEST_CASE("a remark after the times adds no turns", "[readers]") {
  CHECK(
      game_from("#positions\na b c\n#times\nt1 # Black opens\n#blackturns\nt1\n#blackwins\na\n").rules->turns.size() ==
      1);
}

TEST_CASE("reactive games may use let, numbered locations and a long implication", "[readers]") {
  const Scratch scratch;
  const auto ask = [&](const std::string& test) {
    const std::string text =
        "type Reach output x Int loc 0 0 loc 1 0 loc 2 1 init 0\ntrans 0 if " + test + " then 2 else 1";
    return synth("game --json", {scratch.write("g.rpg", text)});
  };
  for (const auto& [test, truth] : {std::pair("(let ((y (+ x 2))) (> y x))", true),
                                    {"(let ((x (+ x 1)) (y x)) (= x (+ y 1)))", true},
                                    {"(let ((p (> x 0))) (let ((p (not p))) (= p (<= x 0))))", true},
                                    {"(and (let ((x 1)) (= x 1)) (= x 1))", false},
                                    {"(=> false true false)", true},
                                    {"(=> true false true false)", true},
                                    {"(=> (> x 0) (< x 2) (= x 1))", true},
                                    {"(=> (> x 0) (< x 3) (= x 1))", false}}) {
    INFO(test);
    CHECK(ask(test).json()["answer"] == truth);
  }
  for (const char* test : {"(let (y 1) true)", "(let ((y 1) (y 2)) true)", "(let ((y 1) (z y)) true)", "(let ((y 1)))",
                           "; or\u2028false\ntrue"}) {
    INFO(test);
    CHECK(has(ask(test).out, "g.rpg:2"));
  }
  CHECK(synth("game --json", {scratch.write("g.rpg", "type Safety input i Int loc 7 1 init 7")}).json()["answer"] ==
        true);
}

TEST_CASE("a very long path ends as unknown", "[readers]") {
  PositionalRules rules;
  for (int i = 0; i < 20'000; ++i) {
    rules.path.edges.emplace_back(rules.cells.add(std::to_string(i)), i + 1);
    rules.turns.push_back(Colour::kBlack);
  }
  rules.path.start = {0};
  rules.path.end = {rules.cells.add("last")};
  rules.turns.push_back(Colour::kBlack);
  CHECK_THROWS_AS(ReducedGame(with_bound(Positional(rules), 20001)), Stopped);
}

TEST_CASE("graphs read from DIMACS and from edge lists", "[readers]") {
  for (const char* text : {"c a path\np edge 3 3\ne 1 2\ne 2 1\ne 2 3\n", "p col 3 2\r\ne 1 2\r\n\r\ne 2 3",
                           "x y\ny\tz\n", "α,β\nβ;γ\n"}) {
    CHECK(parse_graph(text, "graph").edges() == std::vector<Edge>{{0, 1}, {1, 2}});
  }
  for (const char* text :
       {"p edge 2 1\ne 1 3\n", "p edge 2 1\ne 0 1\n", "a b\nc d e f\n", "c big\np edge 99999999999 0\n"}) {
    CHECK(has(input_error([&] { parse_graph(text, "graph"); }), "graph:2"));
  }
}

TEST_CASE("angles read as people type them", "[readers]") {
  for (const auto& [text, value] : {std::pair("37.5", "75/2"),
                                    {"180/7", "180/7"},
                                    {"60°", "60"},
                                    {" 360 / 14 ", "180/7"},
                                    {"010", "10"},
                                    {".5", "1/2"}}) {
    CHECK(parse_angle(text).text() == value);
  }
  for (const auto& [text, cause] : {std::pair("0", "above 0"),
                                    {"180", "below 180"},
                                    {"-5", "above 0"},
                                    {"1/0", "zero denominator"},
                                    {"pi", "not an angle"},
                                    {"3 7", "not an angle"}}) {
    CHECK(has(input_error([angle = text] { parse_angle(angle); }), cause));
  }
  CHECK(has(input_error([] { parse_triangle("60,60,61"); }), "sum to 181"));
}

}  // namespace synth::test
