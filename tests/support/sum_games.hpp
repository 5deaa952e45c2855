// Pieces of games that fall into parts. The players are A and B.
#pragma once

#include "testing.hpp"

namespace synth::test {

Question sum_question(const std::string& source, Json keys = Json::object());
/// With no search first. It has no certificate where the game has none of the forms.
Findings by_sums_alone(const Question& question, int threads = 1);

std::string taking_turns(const std::string& state, const std::string& turn);

std::string board_with_holes(Random& random, int most_cells);
/// A move covers two or three cells, at random offsets.
std::string random_tile(Random& random, const std::string& player);

std::string row_of_pins(int count);
inline const std::string kPinsTurn =
    "p picks i: 1..n, two: 0..1 where i + two <= n and up[i] and up[i + two]\n"
    "up[i], up[i + two] = false, false";

std::string crossed_dominoes(int width, int height);

}  // namespace synth::test
