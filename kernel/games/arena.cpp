#include "kernel/games/arena.hpp"

#include <numeric>

namespace synth {

Bits Arena::all_facts() const {
  const Bits plane = Bits::full(cells());
  Bits all(fact_bits());
  for (int i = 0; i < planes(); ++i) all.add_range(fact(i, 0), plane, 0, cells());
  return all;
}

Bits Arena::image(std::span<const Word> facts, const Symmetry& symmetry) const {
  Bits moved(fact_bits());
  const std::size_t words = words_for(cells());
  for (int plane = 0; plane < planes(); ++plane) {
    const int base = fact(plane, 0);
    for_each_bit(facts.subspan(plane * words, words), [&](Cell cell) { moved.set(base + symmetry[cell]); });
  }
  return moved;
}

Symmetry identity(int cells) {
  Symmetry symmetry(cells);
  std::iota(symmetry.begin(), symmetry.end(), 0);
  return symmetry;
}

Symmetry inverse(const Symmetry& symmetry) {
  Symmetry undo(symmetry.size());
  for (Cell cell = 0; const Cell target : symmetry) undo[target] = cell++;
  return undo;
}

Symmetry compose(const Symmetry& outer, const Symmetry& inner) {
  Symmetry both = inner;
  for (Cell& cell : both) cell = outer[cell];
  return both;
}

bool is_permutation(const Symmetry& symmetry, int cells) {
  Symmetry sorted = symmetry;
  std::ranges::sort(sorted);
  return sorted == identity(cells);
}

}  // namespace synth
