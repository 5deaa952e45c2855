// Two ways to hold a winning set, behind the same few operations: a machine word for games of up to
// 128 cells, and a list of cells for all others.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "kernel/games/arena.hpp"

namespace synth {

__extension__ using DoubleWord = unsigned __int128;

template <class Mask>
struct MaskSets {
  /// A winning set, a part of the board, and the cells common to some sets.
  using Set = Mask;
  using Cells = Mask;
  using Common = Mask;
  static constexpr bool kDouble = sizeof(Mask) > sizeof(Word);

  static Set set_of(std::span<const Cell> cells) {
    Mask mask = 0;
    for (const Cell cell : cells) mask |= Mask{1} << cell;
    return mask;
  }
  static Cells none(int /*cells*/) { return 0; }
  static Cells load(std::span<const Word> words) {
    if constexpr (kDouble) return (Mask{words[1]} << kWordBits) | words[0];
    return words[0];
  }
  static void store(Cells cells, std::span<Word> words) {
    words[0] = static_cast<Word>(cells);
    if constexpr (kDouble) words[1] = static_cast<Word>(cells >> kWordBits);
  }
  static Cells minus(Cells a, Cells b) { return a & ~b; }
  static bool contains(Mask set, Cell cell) { return ((set >> cell) & 1) != 0; }
  static bool inside(Mask set, Cells cells) { return (set & ~cells) == 0; }
  static void include(Cells& cells, Set set) { cells |= set; }
  static int count_outside(Mask set, Cells cells) {
    const Mask rest = set & ~cells;
    if constexpr (kDouble)
      return std::popcount(static_cast<Word>(rest)) + std::popcount(static_cast<Word>(rest >> kWordBits));
    return std::popcount(static_cast<Word>(rest));
  }
  template <class Visit>
  static void for_each_outside(Mask set, Cells cells, const Visit& visit) {
    const Mask rest = set & ~cells;
    for (auto word = static_cast<Word>(rest); word != 0; word &= word - 1) visit(std::countr_zero(word));
    if constexpr (kDouble) {
      for (auto word = static_cast<Word>(rest >> kWordBits); word != 0; word &= word - 1)
        visit(kWordBits + std::countr_zero(word));
    }
  }

  static void open(Common& common) { common = ~Mask{0}; }
  /// Keeps the cells of `set` that are not `owned`.
  static void narrow(Common& common, Set set, Cells owned) { common &= set & ~owned; }
  template <class Visit>
  static void for_each(Common common, const Visit& visit) {
    for_each_outside(common, 0, visit);
  }
};

struct ListSets {
  using Set = std::span<const Cell>;
  using Cells = Bits;
  struct Common {
    bool open = true;
    std::vector<Cell> cells;
  };

  static Set set_of(std::span<const Cell> cells) { return cells; }
  static Cells none(int cells) { return Bits(cells); }
  static Cells load(std::span<const Word> words) { return Bits(words); }
  static void store(const Cells& cells, std::span<Word> words) { std::ranges::copy(cells.words(), words.begin()); }
  static Cells minus(const Cells& a, const Cells& b) { return a - b; }
  static bool contains(Set set, Cell cell) { return std::ranges::binary_search(set, cell); }
  static bool contains(const Cells& cells, Cell cell) { return cells.test(cell); }
  static bool contains(const Common& common, Cell cell) { return contains(Set(common.cells), cell); }
  static bool inside(const Cells& part, const Cells& cells) { return part.subset_of(cells); }
  static bool inside(Set set, const Cells& cells) {
    return std::ranges::all_of(set, [&](Cell cell) { return cells.test(cell); });
  }
  static void include(Cells& cells, Set set) {
    for (const Cell cell : set) cells.set(cell);
  }
  static int count_outside(const Cells& part, const Cells& cells) { return (part - cells).count(); }
  static int count_outside(Set set, const Cells& cells) {
    return static_cast<int>(std::ranges::count_if(set, [&](Cell cell) { return !cells.test(cell); }));
  }
  template <class Visit>
  static void for_each_outside(Set set, const Cells& cells, const Visit& visit) {
    for (const Cell cell : set) {
      if (!cells.test(cell)) visit(cell);
    }
  }
  template <class Visit>
  static void for_each_outside(const Cells& part, const Cells& cells, const Visit& visit) {
    (part - cells).for_each(visit);
  }

  static void open(Common& common) { common.open = true; }
  static void narrow(Common& common, Set set, const Cells& owned) {
    if (std::exchange(common.open, false)) common.cells.assign(set.begin(), set.end());
    std::erase_if(common.cells, [&](Cell cell) { return owned.test(cell) || !contains(set, cell); });
  }
  template <class Visit>
  static void for_each(const Common& common, const Visit& visit) {
    std::ranges::for_each(common.cells, visit);
  }
};

/// Calls `use` with the representation that suits so many cells.
template <class Use>
auto with_cell_sets(int cells, const Use& use) {
  if (cells <= kWordBits) return use(MaskSets<Word>());
  if (cells <= 2 * kWordBits) return use(MaskSets<DoubleWord>());
  return use(ListSets());
}

}  // namespace synth
