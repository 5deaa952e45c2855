// The families that are written in the game language.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "benchmarks/families/family.hpp"
#include "kernel/games/table.hpp"

namespace synth {
namespace {

Subject program_subject(const std::string& family, int width, int height, int depth, std::string_view rules) {
  const std::string source = fmt::format("players Black, White\nparam w = {}\nparam h = {}\n{}", width, height, rules);
  const Json question = {{"game", "game"}, {"language", "game"}, {"source", source}, {"depth", depth}};
  return {family,
          fmt::format("{}x{}-d{}", width, height, depth),
          read_question(Field(question, "the question"), {}),
          {"game", "{}", "--depth", std::to_string(depth)},
          source,
          ".game"};
}

}  // namespace

Subject breakthrough_subject(int width, int height, int depth) {
  return program_subject(
      "breakthrough", width, height, depth,
      R"(var at[x: 1..w, y: 1..h]: {none, black, white} = if y <= 2 then black else if y >= h - 1 then white else none
def own(p) = if p == Black then black else white
def ahead(p, y) = if p == Black then y + 1 else y - 1
loop {
  for p: players {
    p picks x: 1..w, y: 1..h, dx: -1..1
      where at[x, y] == own(p) and 1 <= x + dx <= w and 1 <= ahead(p, y) <= h and
            (if dx == 0 then at[x, ahead(p, y)] == none else at[x + dx, ahead(p, y)] != own(p))
    at[x, y], at[x + dx, ahead(p, y)] = none, own(p)
    if ahead(p, y) in {1, h} { p wins }
  }
}
)");
}

Subject hunt_subject(int side, int depth) {
  return program_subject("hunt", side, side, depth, R"(var x[i: 0..2]: 1..w = if i == 0 then w div 2 + 1 else 1
var y[i: 0..2]: 1..h = if i == 0 then h div 2 + 1 else if i == 1 then 1 else h
def may_step(i, dx, dy) = abs(dx) + abs(dy) <= 1 and 1 <= x[i] + dx <= w and 1 <= y[i] + dy <= h
loop {
  for i: 1..2 {
    Black picks dx, dy: -1..1 where may_step(i, dx, dy)
    x[i], y[i] = x[i] + dx, y[i] + dy
    if x[i] == x[0] and y[i] == y[0] { Black wins }
  }
  White picks dx, dy: -1..1 where may_step(0, dx, dy)
  x[0], y[0] = x[0] + dx, y[0] + dy
}
)");
}

Subject connect_subject(int width, int height) {
  return program_subject("connect-four", width, height, width * height,
                         R"(var at[1..w, 1..h]: {none, black, white} = none
def has(x, y, c) = 1 <= x <= w and 1 <= y <= h and at[x, y] == c
loop {
  for p: players {
    let c = if p == Black then black else white
    if all(x: 1..w | at[x, h] != none) { draw }
    p picks x: 1..w, y: 1..h where at[x, y] == none and not has(x, y - 1, none)
    at[x, y] = c
    if any(dx: 0..1, dy: -1..1, k: 0..3 | 2 * dx + dy > 0 and all(i: 0..3 | i == k or has(x + (i - k) * dx, y + (i - k) * dy, c))) { p wins }
  }
}
)");
}

}  // namespace synth
