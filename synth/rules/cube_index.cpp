#include "synth/rules/cube_index.hpp"

#include <map>

namespace synth {

CubeIndex::CubeIndex(const Gates& gates, const std::vector<Gate>& conditions)
    : words_(words_for(static_cast<int>(conditions.size()))), cubes_(Bits::full(static_cast<int>(conditions.size()))),
      all_(cubes_.words().begin(), cubes_.words().end()), atoms_of_(conditions.size()) {
  std::map<Gate, int> numbers;
  std::map<std::pair<int, int>, std::vector<std::pair<int, Word>>> ruled_out;
  for (int index = 0; index < std::ssize(conditions); ++index) {
    for (const Gate part : gates.conjuncts(conditions[index])) {
      if (!gates.is_atom(part)) {
        cubes_.reset(index);
        continue;
      }
      const auto [entry, fresh] = numbers.try_emplace(part, atoms_.size());
      if (fresh) atoms_.push_back({gates[part].word, gates.facts_of(part), Bits(words_ * kWordBits)});
      atoms_[entry->second].blocks.set(index);
      atoms_of_[index].push_back(entry->second);
      for (int shift = 0; shift < kWordBits; shift += 8) {
        if (const Word fails = (gates.facts_of(-part) >> shift) % kByteValues; fails != 0)
          ruled_out[{gates[part].word, shift}].emplace_back(index, fails);
      }
    }
  }
  for (Atom& atom : atoms_) {
    for (const Atom& narrower : atoms_) {
      if (narrower.word == atom.word && (narrower.holds & ~atom.holds) == 0) atom.blocks |= narrower.blocks;
    }
  }
  tables_.assign(ruled_out.size() * words_ * kByteValues, ~Word{0});
  for (const auto& [byte, users] : ruled_out) {
    for (const auto& [index, fails] : users) {
      Word* table = &tables_[((index / kWordBits * ruled_out.size()) + bytes_.size()) * kByteValues];
      for (Word value = 0; value < kByteValues; ++value) table[value] &= ~(Word{(value & fails) != 0 ? 1U : 0U} << (index % kWordBits));
    }
    bytes_.push_back(byte);
  }
}

void CubeIndex::bar_the_rest(const Word* state, Word* candidates, Word* barred) const {
  Word* done = candidates;
  const auto strike = [&](const Atom& atom) {
    const Word* blocks = atom.blocks.words().data();
    for (int i = 0; i < words_; ++i) done[i] |= blocks[i];
  };
  for (const Atom& atom : atoms_) {
    if ((atom.holds & ~barred[atom.word]) == 0) strike(atom);
  }
  for (int i = 0; i < words_; ++i) {
    for (Word left = 0; (left = all_[i] & ~done[i]) != 0;) {
      // The atom that rules out the most for each fact that it newly bars.
      const Atom* best = nullptr;
      int best_gain = -1;
      for (const int number : atoms_of_[(i * kWordBits) + std::countr_zero(left)]) {
        const Atom& atom = atoms_[number];
        if ((state[atom.word] & atom.holds) != 0) continue;
        int gain = 0;
        for (int k = i; k < words_; ++k) gain += std::popcount(atom.blocks.words()[k] & ~done[k]);
        gain = gain * kWordBits / std::max(1, std::popcount(atom.holds & ~barred[atom.word]));
        if (gain > best_gain) std::tie(best, best_gain) = std::pair(&atom, gain);
      }
      barred[best->word] |= best->holds;
      strike(*best);
    }
  }
}

}  // namespace synth
