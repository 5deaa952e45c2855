// The optimising compiler, and the search where a game has very many moves or facts.
#include "synth/compiler/machine.hpp"

#include <fmt/format.h>

#include "brute_force.hpp"
#include "random_programs.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

std::shared_ptr<const Rules> shared_rules(const std::string& source) {
  return std::make_shared<const Rules>(program_game(source).rules());
}

std::vector<std::vector<Rational>> picks_of(const Stage& stage) {
  std::vector<std::vector<Rational>> picks;
  for (const Action& action : stage.actions) picks.push_back(action.picked);
  return picks;
}

/// The stage at which the first pick is made.
const Stage& first_pick(const Machine& machine) {
  return machine.stage(machine.stage({}).actions[0].branches[0].target);
}

}  // namespace

TEST_CASE("a stage does not depend on those that were built before it", "[programs]") {
  const auto rules = shared_rules(R"(players A, B
var s: 0..200 = 0
var t: 0..200 = 0
A picks k: 2..5
s, t = k, 12
B picks x: 0..8, y: 1..3
A picks p: 0..40 where s*x + t*y - s*x == p
A wins)");
  const Machine all(rules, true);
  std::vector<StageKey> keys;
  for (const Action& action : first_pick(all).actions)
    keys.push_back(all.stage(action.branches[0].target).actions[0].branches[0].target);
  REQUIRE(keys.size() == 4);
  for (const StageKey& key : keys) CHECK(picks_of(all.stage(key)) == picks_of(Machine(rules, true).stage(key)));
}

TEST_CASE("a move's effects are as large as its change, and not as the state", "[programs]") {
  const Machine machine(shared_rules(R"(players A, B
var seen[1..40, 1..25]: bool = false
var old[1..500]: 0..2 = 1
old[500] = 2
A picks x: 1..40, y: 1..25 where old[x + y] == 1
if x > y { seen[x, y] = true } else { seen[x, y] = not seen[1, 1] }
B picks u: 1..40, v: 1..25 where seen[u, v]
)"),
                        true);
  const Stage& stage = first_pick(machine);
  REQUIRE(stage.actions.size() == 1000);
  const auto& common = stage.actions[0].branches.back().effects.common;
  REQUIRE(common != nullptr);
  for (const Action& action : stage.actions) {
    REQUIRE(action.branches.back().effects.changes.size() == 1);
    REQUIRE(action.branches.back().effects.common == common);
  }
}

TEST_CASE("one answer serves many moves in a long array", "[examples]") {
  const auto answer = [](const std::string& rest) {
    INFO(rest);
    return solved(
               program_game("players A, B\nvar lit[1..900]: bool = false\nA picks i: 1..900\nlit[i] = true\n" + rest))
        .verdict()
        .answer;
  };
  CHECK(answer("B picks j: 1..900 where not lit[j]\nif lit[613] { A wins }") == true);
  CHECK(answer("B picks j: 1..900 where not lit[j]\nif lit[613] and j > 1 { A wins }") == false);
  CHECK(answer("B picks j: 1..3\nif lit[j + 700] or lit[j + 701] or lit[j + 699] { A wins }") == true);
  CHECK(answer("B picks j: 1..4\nif lit[j + 700] or lit[j + 701] or lit[j + 699] { A wins }") == false);
  CHECK(answer("if i == 444 { lit[2] = true }\nB picks j: 1..900 where not lit[j]\nif lit[2] and j != 444 and not "
               "lit[3] and lit[444] { A wins }") == true);
}

TEST_CASE("a pick with too many values to list is solved by formulas", "[programs]") {
  const std::string start = "players A, B\nA picks x: 1..3000000000\n";
  CHECK(solved(program_game(start + "if 3 * x == 1234567893 { A wins }")).verdict().answer == true);
  CHECK(solved(program_game(start + "if 3 * x == 1234567894 { A wins }")).verdict().answer == false);
  const std::string flags = "var f[1..9]: bool = false\nB picks j: 1..9\nf[j] = true\n";
  CHECK(solved(program_game(start + flags + "A picks k: 1..9 where f[k]\nif x == 5 + k { A wins }")).verdict().answer ==
        false);
  CHECK(solved(program_game(start + "if x * x == 49 { A wins }")).reason == Reason::kMemory);
}

}  // namespace synth::test
