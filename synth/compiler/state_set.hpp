// States of one machine, numbered from 0 in the order in which they were added.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/bits.hpp"

namespace synth {

class StateSet {
 public:
  using State = std::span<const Word>;

  explicit StateSet(int words) : width_(words) {}

  [[nodiscard]] int size() const { return size_; }
  /// Valid until the next state is added.
  [[nodiscard]] State operator[](int number) const { return State(words_).subspan(number * width_, width_); }

  [[nodiscard]] std::optional<int> find(State state) const;
  /// The state's number, which is the size so far if it is new.
  int add(State state);
  /// Says that the state will soon be looked for.
  void prefetch(State state) const { __builtin_prefetch(&slots_[hash_of(state) & (slots_.size() - 1)]); }

 private:
  static constexpr int kEmpty = -1;

  struct Entry {
    std::uint32_t hash = 0;
    int number = kEmpty;
  };

  static std::uint32_t hash_of(State state);
  /// The slot that has the state, or else the empty one that would take it.
  [[nodiscard]] std::size_t slot_for(State state, std::uint32_t hash) const;

  std::size_t width_;
  int size_ = 0;
  std::vector<Word> words_;
  /// A power of two in size, and never more than half full.
  std::vector<Entry> slots_{2};
};

}  // namespace synth
