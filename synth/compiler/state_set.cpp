#include "synth/compiler/state_set.hpp"

#include <algorithm>
#include <utility>

#include "base/random.hpp"

namespace synth {

std::uint32_t StateSet::hash_of(State state) {
  Word hash = 0;
  for (const Word word : state) hash = scramble(hash + word);
  return static_cast<std::uint32_t>(hash);
}

std::size_t StateSet::slot_for(State state, std::uint32_t hash) const {
  for (std::size_t slot = hash;; ++slot) {
    slot &= slots_.size() - 1;
    const Entry& entry = slots_[slot];
    if (entry.number == kEmpty || (entry.hash == hash && std::ranges::equal((*this)[entry.number], state))) return slot;
  }
}

std::optional<int> StateSet::find(State state) const {
  const int number = slots_[slot_for(state, hash_of(state))].number;
  return number == kEmpty ? std::nullopt : std::optional(number);
}

int StateSet::add(State state) {
  const std::uint32_t hash = hash_of(state);
  Entry& entry = slots_[slot_for(state, hash)];
  if (entry.number != kEmpty) return entry.number;
  entry = {hash, size_++};
  words_.insert(words_.end(), state.begin(), state.end());
  if (std::cmp_greater(size_, slots_.size() / 2)) {
    for (const Entry& old : std::exchange(slots_, std::vector<Entry>(2 * slots_.size()))) {
      if (old.number != kEmpty) slots_[slot_for((*this)[old.number], old.hash)] = old;
    }
  }
  return size_ - 1;
}

}  // namespace synth
