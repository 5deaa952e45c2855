#include "synth/rules/cube_index.hpp"

#include <map>

namespace synth {
namespace {

std::vector<std::optional<std::vector<Sieve::Mask>>> failing_facts(const Gates& gates,
                                                                   const std::vector<std::vector<Gate>>& conditions) {
  std::vector<std::optional<std::vector<Sieve::Mask>>> tests;
  for (const std::vector<Gate>& parts : conditions) {
    std::vector<Sieve::Mask> masks;
    for (const Gate part : parts) {
      if (gates.is_atom(part)) masks.emplace_back(gates[part].word, gates.facts_of(-part));
    }
    tests.emplace_back(std::move(masks));
  }
  return tests;
}

}  // namespace

CubeIndex::CubeIndex(const Gates& gates, const std::vector<std::vector<Gate>>& conditions)
    : Sieve(failing_facts(gates, conditions)), others_(conditions.size()), atoms_of_(conditions.size()) {
  std::map<Gate, int> numbers;
  for (std::size_t index = 0; index < conditions.size(); ++index) {
    for (const Gate part : conditions[index]) {
      if (part == kTrueGate) continue;
      if (!gates.is_atom(part)) {
        others_[index].push_back(part);
        exact_ = false;
        near_exact_ =
            near_exact_ && std::ranges::count_if(conditions[index], [&](Gate one) { return gates.is_atom(one); }) >= 2;
        continue;
      }
      const auto [entry, fresh] = numbers.try_emplace(part, atoms_.size());
      if (fresh) atoms_.push_back({gates[part].word, gates.facts_of(part)});
      blocks_.resize(atoms_.size() * words());
      blocks_[(static_cast<std::size_t>(entry->second) * words()) + (index / kWordBits)] |= Word{1}
                                                                                            << (index % kWordBits);
      atoms_of_[index].push_back(entry->second);
    }
  }
  for (std::size_t atom = 0; atom < atoms_.size(); ++atom) {
    for (int narrower = 0; narrower < std::ssize(atoms_); ++narrower) {
      if (atoms_[narrower].word != atoms_[atom].word || (atoms_[narrower].holds & ~atoms_[atom].holds) != 0) continue;
      for (int i = 0; i < words(); ++i) blocks_[(atom * words()) + i] |= blocks(narrower)[i];
    }
  }
}

void CubeIndex::add_barred(const Word* barred, Word* conditions) const {
  const int size = words();
  const Word* blocked = blocks_.data();
  for (const Atom& atom : atoms_) {
    const Word fails = (atom.holds & ~barred[atom.word]) == 0 ? ~Word{0} : 0;
    for (int i = 0; i < size; i += 2) {
      conditions[i] |= blocked[i] & fails;
      conditions[i + 1] |= blocked[i + 1] & fails;
    }
    blocked += size;
  }
}

void CubeIndex::bar_the_rest(const Word* state, Word* done, Word* barred) const {
  const int size = words();
  add_barred(barred, done);
  for (int i = 0; i < size; ++i) {
    for (Word left = 0; (left = all()[i] & ~done[i]) != 0;) {
      // The atom that rules out the most for each fact that it newly bars.
      int best = 0;
      int best_gain = -1;
      for (const int number : atoms_of_[(i * kWordBits) + std::countr_zero(left)]) {
        const Atom& atom = atoms_[number];
        if ((state[atom.word] & atom.holds) != 0) continue;
        int gain = 0;
        for (int k = i; k < size; ++k) gain += std::popcount(blocks(number)[k] & ~done[k]);
        if (std::has_single_bit(atom.holds & ~barred[atom.word])) gain *= 2;
        if (gain > best_gain) std::tie(best, best_gain) = std::pair(number, gain);
      }
      barred[atoms_[best].word] |= atoms_[best].holds;
      for (int k = i; k < size; ++k) done[k] |= blocks(best)[k];
    }
  }
}

}  // namespace synth
