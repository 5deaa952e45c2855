// Loops over open ranges that are compiled as one step, against the same loops written out at one size.
#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "board_games.hpp"
#include "kernel/games/compiled.hpp"
#include "strategy/boards/position.hpp"
#include "testing.hpp"

namespace synth::test {
namespace {

/// Alice picks two numbers, the loop runs, and she wins if Bob guesses wrong what some cell and the flag then hold.
std::string game_with_loop(const std::string& loop) {
  return fmt::format(R"(players Alice, Bob
param n: int where n >= 1
var a[i: 1..n]: 0..2 = i mod 3
var b[i: 1..n, j: 1..n]: 0..2 = (i + 2 * j) mod 3
var flag: bool = false
Alice picks x, y: 1..n
{}
Bob picks u, v: 1..n, first, second: 0..2, raised: bool
if a[u] == first and b[u, v] == second and flag == raised {{ Bob wins }}
Alice wins
)",
                     loop);
}

Rules rules_with_loop(const std::string& loop, const Json& set = Json::object()) {
  return only<CompiledGame>(*board_question(game_with_loop(loop), set))->rules();
}

/// How each play ends, in the order of the moves.
void list_ends(boards::Calculator& calculator, boards::Position at, std::vector<End>& ends) {
  if (at.is_over()) return ends.push_back(at.end);
  for (const boards::Numbers& move : calculator.moves(at)) list_ends(calculator, calculator.after(at, move), ends);
}

std::vector<End> ends_of_plays(const Rules& rules, const boards::Numbers& size) {
  boards::Calculator calculator(rules);
  std::vector<End> ends;
  list_ends(calculator, calculator.start(size), ends);
  return ends;
}

bool stops_in_the_loop(const Rules& rules) { return std::ranges::count(rules.places, 7, &Place::line) > 0; }

}  // namespace

TEST_CASE("A loop over an open range does what its passes do", "[boards]") {
  const std::vector<std::pair<std::string, bool>> loops = {
      {"for k: x..y { a[k] = 0 }", true},
      {"for k: 0..y - 1 { a[x + k] = 1 }", true},
      {"for k: 0..y - 1 { a[(x + k) mod n + 1] = 2 }", true},
      {"for k: x..n where a[k] > 0 { a[k] -= 1; if a[k] == 0 { flag = true } }", true},
      {"for k: 1..n { if k < x { a[k] = 2 } else { let old = a[k]; a[k], b[k, y] = b[k, y], old } }", true},
      {"for k: x..n { a[k] += 1 }", true},
      {"for k: x - 1..y + 1 where k in 1..n { b[x, k] = 0 }", true},
      {"for k: 1..n { b[x, k] = 0; b[k, y] = 0 }", true},
      {"for i: x..n { for j: i..y { b[j, i] = a[i] } }", true},
      {"for i: 1..2, j: 1..y { b[i, j] = i }", true},
      {"for k: 1..n where a[k + x - 1] == 0 { flag = true }", true},
      // In these, one pass reads or overwrites what another stored.
      {"for k: x..n - 1 { a[k + 1] = a[k] }", false},
      {"for k: x..n - 1 { a[k], a[k + 1] = 0, 1 }", false},
      {"for k: 1..y { a[x] = k mod 3 }", false},
      {"for k: x..n { flag = not flag }", false},
      {"for k: x..n where not flag { a[k] = 0; flag = true }", false},
      {"for k: 1..n where a[x] > 0 { a[k] = 0 }", false},
      {"for i, j: 1..n { b[i, j] = b[j, i] }", false},
      {"for i: 1..n, j: 1..y { a[i] = (a[i] + 1) mod 3 }", false}};
  for (const auto& [loop, is_one_step] : loops) {
    INFO(loop);
    const Rules open = rules_with_loop(loop);
    CHECK(stops_in_the_loop(open) != is_one_step);
    for (const int size : {1, 3})
      CHECK(ends_of_plays(open, {static_cast<double>(size)}) ==
            ends_of_plays(rules_with_loop(loop, {{"n", size}}), {}));
  }
}

}  // namespace synth::test
