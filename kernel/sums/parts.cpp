#include "kernel/sums/parts.hpp"

#include <bit>
#include <utility>

#include "base/budget.hpp"
#include "base/hash.hpp"

namespace synth::sums {

std::uint32_t PartIndex::hash_of(Part part) {
  constexpr Word kOdd = 0x9e3779b97f4a7c15;
  Word hash = part.size();
  for (const Word word : part) hash = std::rotl((hash ^ word) * kOdd, kWordBits / 2);
  return static_cast<std::uint32_t>(scramble(hash));
}

std::size_t PartIndex::slot_for(Part part, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
    const Slot& slot = slots_[at];
    if (slot.number == kAbsent || (slot.hash == hash && same_part((*this)[slot.number], part))) return at;
  }
}

int PartIndex::add(Part part) {
  const std::uint32_t hash = hash_of(part);
  Slot& slot = slots_[slot_for(part, hash)];
  if (slot.number != kAbsent) return slot.number;
  slot = {hash, size()};
  words_.insert(words_.end(), part.begin(), part.end());
  ends_.push_back(words_.size());
  if (2 * ends_.size() > slots_.size()) {
    constexpr std::size_t kWorthAsking = 1 << 20;
    if (slots_.size() >= kWorthAsking)
      require_memory(static_cast<double>(2 * sizeof(Word) * (slots_.size() + words_.size())), "the table of parts");
    for (const Slot& old : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (old.number != kAbsent) slots_[slot_for((*this)[old.number], old.hash)] = old;
    }
  }
  return size() - 1;
}

}  // namespace synth::sums
