// BDDL: seeded games against their literal rules, the corners of the format, and its errors.
#include <fmt/format.h>

#include "kernel/games/compiled.hpp"
#include "literal_play.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

Question bddl_game(const std::string& domain, const std::string& problem, const std::string& hero = "black") {
  return question_from(
      dump({{"game", "game"}, {"language", "bddl"}, {"source", Json::array({domain, problem})}, {"for", hero}}));
}

std::string random_literal(Random& random, bool may_negate) {
  const std::string atom = fmt::format("{}({},{})", random.pick(std::vector{"black", "white", "open", "open"}),
                                       random.pick(std::vector{"?x", "?x", "?x+1", "?x-1", "xmax"}),
                                       random.pick(std::vector{"?y", "?y", "?y+1", "ymin"}));
  return may_negate && random.one_in(3) ? "NOT(" + atom + ")" : atom;
}

std::pair<std::string, std::string> random_files(Random& random) {
  std::string domain;
  std::string problem = fmt::format("#boardsize\n3 2\n#init\n{}\n#depth\n{}\n#blackturn\n{}\n",
                                    random.pick(std::vector{"", "black(1,1) white(3,2)", "white(2,1)"}),
                                    random.between(0, 5), random.one_in(4) ? "second" : "first");
  for (const char* player : {"black", "white"}) {
    domain += fmt::format("#{}actions\n", player);
    for (int action = random.between(1, 2); action > 0; --action) {
      domain += fmt::format(":action a{}\n:parameters (?x, ?y)\n:precondition (NOT({}(?x,?y)) {})\n", action, player,
                            random_literal(random, true));
      domain += fmt::format(":effect ({}(?x,?y) {})\n", player, random.pick(std::vector{"", "", "open(?x+1,?y)"}));
    }
    problem += fmt::format("#{}goal\n", player);
    for (int goal = random.between(0, 2); goal > 0; --goal)
      problem += fmt::format("{}(?x,?y) {}(?x+1,?y) {}\n", player, player,
                             random.one_in(2) ? "" : random_literal(random, true));
  }
  return {domain, problem};
}

const std::string kFill =
    "#blackactions\n:action put\n:parameters (?x, ?y)\n:precondition (open(?x,?y))\n:effect (black(?x,?y))\n"
    "#whiteactions\n:action put\n:parameters (?x, ?y)\n:precondition (open(?x,?y))\n:effect (white(?x,?y))\n";

std::string row_problem(int width, int depth, const std::string& start, const std::string& goal,
                        const std::string& more = "") {
  return fmt::format("#boardsize\n{} 1\n#init\n{}\n#depth\n{}\n#blackgoal\n{}\n#whitegoal\n{}", width, start, depth,
                     goal, more);
}

}  // namespace

TEST_CASE("seeded BDDL games have the answers of their literal rules", "[bddl]") {
  Random random(21);
  std::map<bool, int> seen;
  for (int i = 0; i < 300; ++i) {
    const auto [domain, problem] = random_files(random);
    INFO(domain << problem);
    const Question question = bddl_game(domain, problem, random.one_in(3) ? "white" : "black");
    const bool wins = literally_wins(*question);
    ++seen[wins];
    REQUIRE(solved(question, i % 4 == 0 ? Method::kQbf : Method::kSearch).verdict().answer == wins);
  }
  CHECK(seen[true] > 40);
  CHECK(seen[false] > 40);
}

TEST_CASE("BDDL's stuck players, goals and dummy ply", "[bddl]") {
  const auto wins = [](const std::string& problem) { return solved(bddl_game(kFill, problem)).verdict().answer; };
  CHECK(wins(row_problem(1, 1, "", "False")) == false);
  CHECK(wins(row_problem(1, 2, "", "False")) == true);
  CHECK(wins(row_problem(1, 3, "black(1,1)", "black(1,1)")) == false);
  CHECK(wins(row_problem(2, 1, "black(1,1)", "black(1,1)")) == true);
  CHECK(wins(row_problem(2, 2, "", "black(?x,?y)", "#blackturn\nsecond\n")) == false);
  CHECK(wins(row_problem(2, 3, "", "black(?x,?y)", "#blackturn\nsecond\n")) == true);
  CHECK(wins(row_problem(3, 1, "", "black(?x,?y) NOT(white(?x+3,?y))")) == false);
}

TEST_CASE("a BDDL file that is not understood is refused, with its line", "[bddl]") {
  const std::string good = row_problem(2, 2, "", "False");
  const std::vector<std::array<std::string, 3>> cases = {
      {kFill, good + "#invariant\n", "problem:10: #invariant is not supported"},
      {good, kFill, "give the domain first"},
      {kFill, row_problem(2, 2, "black(3,1)", ""), "problem:4"},
      {kFill, row_problem(2, 2, "", "black(?y,?x)"), "problem:8"},
      {kFill, row_problem(2, 2, "", "NOT(black(?x,?y) open(?x,?y))"), "NOT takes one atom"},
      {kFill, row_problem(2501, 2, "", ""), "2500"},
      {replaced(kFill, ":effect (white(?x,?y))\n", ""), good, ":effect is missing"},
      {kFill, "#boardsize\n2 2\n#init\n", "no #depth"}};
  for (const auto& one : cases) CHECK(has(input_error([&] { bddl_game(one[0], one[1]); }), one[2]));
}

}  // namespace synth::test
