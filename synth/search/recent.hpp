// One side's latest lemmas at one ply, indexed so that 64 are tried on a position at once.
#pragma once

#include "synth/search/store.hpp"

namespace synth {

class RecentLemmas {
 public:
  struct Entry {
    Ref lemma = kNoRef;
    int symmetry = 0;
  };

  /// `needs` are the facts that the lemma relies on: present for the hero, absent for the foe.
  /// The entry stands for their image under `symmetry`. Past `most_blocks`, the oldest block is dropped.
  void add(Entry entry, const Bits& needs, const Symmetry& symmetry, int most_blocks) {
    const std::size_t block = (added_ / kWordBits) % most_blocks;
    const std::size_t slot = added_++ % kWordBits;
    if (blocks_.empty()) needed_by_some_ = needs - needs;
    if (block == blocks_.size()) blocks_.emplace_back();
    if (slot == 0) blocks_[block] = {.users = std::vector<Word>(needs.words().size() * kWordBits)};
    Block& into = blocks_[newest_ = block];
    into.entries[slot] = entry;
    into.filled |= Word{1} << slot;
    const std::size_t plane = words_for(static_cast<int>(symmetry.size()));
    for (std::size_t first = 0; first < needs.words().size(); first += plane) {
      for_each_bit(needs.words().subspan(first, plane),
                   [&, users = into.users.data(), bit = Word{1} << slot](Cell cell) {
                     const int fact = static_cast<int>(first * kWordBits) + symmetry[cell];
                     if (users[fact] == 0) needed_by_some_.set(fact);
                     users[fact] |= bit;
                   });
    }
  }

  /// The newest lemma that needs no more than the position `offers`.
  std::optional<Entry> find(const Bits& offers) {
    lacking_.clear();
    (needed_by_some_ - offers).for_each([&](int fact) { lacking_.push_back(fact); });
    for (std::size_t age = 0; age < blocks_.size(); ++age) {
      const Block& block = blocks_[age <= newest_ ? newest_ - age : newest_ + blocks_.size() - age];
      Word fitting = block.filled;
      for (auto fact = lacking_.begin(); fitting != 0 && fact != lacking_.end(); ++fact) fitting &= ~block.users[*fact];
      if (fitting != 0) return block.entries[std::bit_width(fitting) - 1];
    }
    return std::nullopt;
  }

  [[nodiscard]] bool empty() const { return blocks_.empty(); }

 private:
  struct Block {
    /// By fact, the lemmas that need it.
    std::vector<Word> users;
    Word filled = 0;
    std::array<Entry, kWordBits> entries{};
  };

  std::vector<Block> blocks_;
  std::size_t added_ = 0;
  std::size_t newest_ = 0;
  Bits needed_by_some_;
  std::vector<int> lacking_;
};

}  // namespace synth
