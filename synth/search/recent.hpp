// The latest lemmas of one kind, indexed so that 256 are tried on a position at once.
#pragma once

#include "synth/search/store.hpp"

namespace synth {

class RecentLemmas {
 public:
  static constexpr int kInBlock = 256;
  struct Entry {
    Ref lemma = kNoRef;
    int symmetry = 0;
  };

  /// The entry fits a position that has none of the facts `barred`. Past `most_blocks`, the oldest block is dropped.
  void add(Entry entry, std::span<const Word> barred, int most_blocks) {
    const std::size_t block = (added_ / kInBlock) % most_blocks;
    const std::size_t slot = added_++ % kInBlock;
    if (block == blocks_.size()) blocks_.emplace_back();
    Block& into = blocks_[newest_ = block];
    if (slot == 0) {
      into.barring.assign(barred.size() * kWordBits, {});
      into.empty.fill(~Word{0});
    }
    into.entries[slot] = entry;
    const Word bit = Word{1} << (slot % kWordBits);
    into.empty[slot / kWordBits] &= ~bit;
    for_each_bit(barred, [&](int fact) { into.barring[fact][slot / kWordBits] |= bit; });
  }

  /// Calls `accept` on the entries that bar none of these facts, the newest first, until it returns true.
  template <class Accept>
  bool find(std::span<const int> facts, const Accept& accept) const {
    for (std::size_t age = 0; age < blocks_.size(); ++age) {
      const Block& block = blocks_[age <= newest_ ? newest_ - age : newest_ + blocks_.size() - age];
      const Lanes unfit = unfit_in(block, facts);
      for (int lane = kLanes - 1; lane >= 0; --lane) {
        for (Word fitting = ~unfit[lane]; fitting != 0; fitting ^= std::bit_floor(fitting)) {
          if (accept(block.entries[(lane * kWordBits) + std::bit_width(fitting) - 1])) return true;
        }
      }
    }
    return false;
  }

  [[nodiscard]] bool empty() const { return blocks_.empty(); }

 private:
  static constexpr int kLanes = kInBlock / kWordBits;
  using Lanes = std::array<Word, kLanes>;
  struct Block {
    /// By fact, the entries that bar it.
    std::vector<Lanes> barring;
    Lanes empty{};
    std::array<Entry, kInBlock> entries{};
  };

  static Lanes unfit_in(const Block& block, std::span<const int> facts) {
    constexpr std::size_t kBetweenLooks = 8;
    Lanes unfit = block.empty;
    const Lanes* barring = block.barring.data();
    for (std::size_t done = 0; done < facts.size() && (unfit[0] & unfit[1] & unfit[2] & unfit[3]) != ~Word{0};
         done += kBetweenLooks) {
      for (const int fact : facts.subspan(done, std::min(kBetweenLooks, facts.size() - done))) {
        for (int lane = 0; lane < kLanes; ++lane) unfit[lane] |= barring[fact][lane];
      }
    }
    return unfit;
  }

  std::vector<Block> blocks_;
  std::size_t added_ = 0;
  std::size_t newest_ = 0;
};

}  // namespace synth
