#include "sum_games.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "synth/sums/schedule.hpp"

namespace synth::test {

Question sum_question(const std::string& source, Json keys) {
  keys.update({{"game", "game"}, {"language", "game"}, {"source", "players A, B\n" + source}});
  return question_from(dump(keys));
}

std::string taking_turns(const std::string& state, const std::string& turn) {
  return state + "\nloop {\nfor p: players {\n" + turn + "\n}\n}\n";
}

Findings by_sums_alone(const Question& question, int threads) {
  Findings findings;
  Settings settings{.check = {.playouts = 6}};
  settings.check.threads = threads;
  sums::decided_by_sums(
      *only<CompiledGame>(*question), settings, [&](const Findings& found) { findings = found; },
      [](Count /*positions*/) { return false; });
  return findings;
}

std::string random_tile(Random& random, const std::string& player) {
  std::vector<std::string> cells = {"x, y"};
  std::string fits = "true";
  for (int more = random.between(1, 2); more > 0; --more) {
    const int across = random.between(0, 1);
    const int up = across == 0 ? random.between(1, 2) : random.between(-1, 1);
    cells.push_back(fmt::format("x + {}, y + {}", across, up));
    fits += fmt::format(" and x + {} <= w and y + {} in 1..h", across, up);
  }
  std::string turn = fmt::format("{} picks x: 1..w, y: 1..h where {} and free[{}]\nfree[{}] = false\n", player, fits,
                                 fmt::join(cells, "] and free["), fmt::join(cells, "] = false\nfree["));
  // The second player's names must differ from the first's.
  if (player == "B") std::ranges::replace(turn, 'x', 'u');
  if (player == "B") std::ranges::replace(turn, 'y', 'v');
  return turn;
}

std::string board_with_holes(Random& random, int most_cells) {
  const int width = random.between(2, 4);
  return fmt::format("param w = {}\nparam h = {}\nvar free[i: 1..w, j: 1..h]: bool = (3 * i + 5 * j) mod {} != 0\n",
                     width, most_cells / width, random.between(6, 30));
}

std::string row_of_pins(int count) { return fmt::format("param n = {}\nvar up[1..n]: bool = true\n", count); }

std::string crossed_dominoes(int width, int height) {
  return fmt::format(
      "param w = {}\nparam h = {}\nvar used[1..w, 1..h]: bool = false\nloop {{\n"
      "A picks x: 1..w, y: 2..h where not (used[x, y] or used[x, y - 1])\nused[x, y], used[x, y - 1] = true, true\n"
      "B picks i: 2..w, j: 1..h where not (used[i, j] or used[i - 1, j])\nused[i, j], used[i - 1, j] = true, "
      "true\n}}\n",
      width, height);
}

}  // namespace synth::test
