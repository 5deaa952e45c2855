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

  Hasher(const Arena& arena, const SymmetryGroup& group)
      : size_(group.size()), keys_(static_cast<std::size_t>(arena.fact_bits()) * size_) {
    arena.all_facts().for_each([&](int fact) {
      const Cell cell = fact % arena.plane_bits();
      for (std::size_t i = 0; i < size_; ++i)
        keys_[(fact * size_) + i] = static_cast<std::uint32_t>(scramble(1 + fact - cell + group.members()[i][cell]));
    });
  }

  [[nodiscard]] Hashes of_nothing() const { return Hashes(size_); }

  /// Turns the hashes of `before` into those of `position`.
  Canonical update(Hashes& hashes, const Bits& before, const Position& position) const {
    std::uint32_t* hash = hashes.data();
    (before ^ position.facts).for_each([&](int fact) {
      const std::uint32_t* keys = &keys_[fact * size_];
      for (std::size_t i = 0; i < size_; ++i) hash[i] ^= keys[i];
    });
    const auto least = std::ranges::min_element(hashes);
    const auto key = static_cast<std::uint32_t>(scramble(*least + (static_cast<std::uint64_t>(position.ply) << 32)));
    return {std::max(key, 1U), static_cast<int>(least - hashes.begin())};
  }

 private:
  std::size_t size_;
  std::vector<std::uint32_t> keys_;
};

}  // namespace synth
