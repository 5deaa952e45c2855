// Zobrist hashes of a position under every symmetry at once. The least is the same for all its images.
#pragma once

#include "base/random.hpp"
#include "synth/symmetry_group.hpp"

namespace synth {

class Hasher {
 public:
  /// One for each symmetry.
  using Hashes = std::vector<std::uint32_t>;
  struct Canonical {
    /// Never 0.
    std::uint32_t key = 0;
    int symmetry = 0;
  };

  /// `image` gives the fact that a member of the group takes a fact to.
  Hasher(const Bits& facts, int members, const std::function<int(int fact, int member)>& image)
      : size_(members), keys_(facts.words().size() * kWordBits * size_) {
    facts.for_each([&](int fact) {
      for (int i = 0; i < members; ++i)
        keys_[(fact * size_) + i] = static_cast<std::uint32_t>(scramble(1 + image(fact, i)));
    });
  }

  [[nodiscard]] Hashes of_nothing() const { return Hashes(size_); }

  /// Turns the hashes of the facts `before` into those of the facts `after`. The key depends on `salt` too.
  Canonical update(Hashes& hashes, std::span<const Word> before, std::span<const Word> after,
                   std::uint64_t salt) const {
    std::uint32_t* hash = hashes.data();
    for (std::size_t word = 0; word < after.size(); ++word) {
      for (Word changed = before[word] ^ after[word]; changed != 0; changed &= changed - 1) {
        const std::uint32_t* keys = &keys_[((word * kWordBits) + std::countr_zero(changed)) * size_];
        for (std::size_t i = 0; i < size_; ++i) hash[i] ^= keys[i];
      }
    }
    const auto least = std::ranges::min_element(hashes);
    const auto key = static_cast<std::uint32_t>(scramble(*least + (salt << 32)));
    return {std::max(key, 1U), static_cast<int>(least - hashes.begin())};
  }

 private:
  std::size_t size_;
  std::vector<std::uint32_t> keys_;
};

}  // namespace synth
