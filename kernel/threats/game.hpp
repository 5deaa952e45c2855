// A game of claims. The players take turns to claim a free cell for good, and a cell can be claimed once those that it
// needs are taken. Whoever first owns one of his sets wins. Players are numbered in the order in which they move.
#pragma once

#include <array>
#include <bit>
#include <string>
#include <vector>

#include "base/bits.hpp"
#include "base/side.hpp"

namespace synth::threats {

constexpr Word only_cell(int cell) { return Word{1} << cell; }

template <class Visit>
void for_each_cell(Word cells, const Visit& visit) {
  for (; cells != 0; cells &= cells - 1) visit(std::countr_zero(cells));
}

struct ClaimGame {
  /// The numbers below 64 that are cells.
  Word cells = 0;
  /// By cell, the move that claims it, as the rules spell it.
  std::array<std::string, kWordBits> moves;
  /// By cell, some lower ones that it needs. `below` also has all that those need, and so on.
  std::array<Word, kWordBits> needs{};
  std::array<Word, kWordBits> below{};
  std::array<std::vector<Word>, 2> sets;
  /// Who wins where the board fills up with no set.
  int holder = 0;
  Side first = Side::kHero;

  [[nodiscard]] Side side_of(int player) const { return player == 0 ? first : other(first); }
  [[nodiscard]] int player_of(Side side) const { return side == first ? 0 : 1; }
  /// The cells that cannot be claimed before this one.
  [[nodiscard]] Word above(int cell) const {
    Word later = 0;
    for_each_cell(cells, [&](int one) { later |= (below[one] & only_cell(cell)) != 0 ? only_cell(one) : 0; });
    return later;
  }
};

}  // namespace synth::threats
