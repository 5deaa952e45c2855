// Many tests of the form "none of these facts", made at once. A table for each byte gives those that it fails.
#pragma once

#include <cstring>
#include <optional>

#include "base/bits.hpp"

namespace synth {

class Sieve {
 public:
  /// A word's number, and facts in it.
  using Mask = std::pair<int, Word>;
  /// A test that is nothing never passes.
  explicit Sieve(const std::vector<std::optional<std::vector<Mask>>>& tests);

  /// The words in a set of tests.
  [[nodiscard]] int words() const { return static_cast<int>(all_.size()); }
  [[nodiscard]] const std::vector<Word>& all() const { return all_; }

  /// Writes the set of the tests that the facts pass.
  void passed(const Word* facts, Word* found) const {
    for (int i = 0; i < words(); i += kLanes) {
      const Lanes left = passed_from(i, facts);
      std::memcpy(found + i, &left, sizeof left);
    }
  }

  [[nodiscard]] int count(const Word* facts) const {
    int total = 0;
    for (int i = 0; i < words(); i += kLanes) {
      const Lanes left = passed_from(i, facts);
      total += std::popcount(left[0]) + std::popcount(left[1]);
    }
    return total;
  }

 private:
  static constexpr std::size_t kByteValues = 256;
  static constexpr int kLanes = 2;
  /// One vector register, on every processor that has any.
  using Lanes = Word __attribute__((vector_size(kLanes * sizeof(Word))));

  [[nodiscard]] Lanes passed_from(int first, const Word* facts) const {
    Lanes left = {all_[first], all_[first + 1]};
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(facts);
    const Lanes* table = tables_.data() + (first / kLanes * bytes_.size() * kByteValues);
    for (const int byte : bytes_) {
      left &= table[bytes[byte]];
      table += kByteValues;
    }
    return left;
  }

  std::vector<Word> all_;
  /// Those that some test reads, by their places in memory.
  std::vector<int> bytes_;
  std::vector<Lanes> tables_;
};

}  // namespace synth
