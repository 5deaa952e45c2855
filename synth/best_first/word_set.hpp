// A set of a few words, fixed when compiled, for loops that do little else.
#pragma once

#include "base/bits.hpp"
#include "base/random.hpp"

namespace synth {

template <int kWords>
struct WordSet {
  static constexpr int kCapacity = kWords * kWordBits;
  std::array<Word, kWords> words{};

  static WordSet only(int member) {
    WordSet set;
    set.words[kWords == 1 ? 0 : member / kWordBits] = Word{1} << (member % kWordBits);
    return set;
  }
  template <class Members>
  static WordSet of(const Members& members) {
    WordSet set;
    for (const int member : members) set |= only(member);
    return set;
  }
  [[nodiscard]] Bits bits(int size) const { return Bits(std::span(words).first(words_for(size))); }

  [[nodiscard]] bool test(int member) const {
    return ((words[kWords == 1 ? 0 : member / kWordBits] >> (member % kWordBits)) & 1) != 0;
  }
  [[nodiscard]] bool any() const { return *this != WordSet(); }
  [[nodiscard]] bool meets(const WordSet& other) const { return (*this & other).any(); }
  [[nodiscard]] bool subset_of(const WordSet& other) const { return !(*this - other).any(); }
  [[nodiscard]] int count() const {
    int total = 0;
    for (const Word word : words) total += std::popcount(word);
    return total;
  }
  /// It must have a member.
  [[nodiscard]] int first() const {
    int word = 0;
    while (word + 1 < kWords && words[word] == 0) ++word;
    return (word * kWordBits) + std::countr_zero(words[word]);
  }
  [[nodiscard]] Word hash(Word seed) const {
    for (const Word word : words) seed = scramble(seed + word);
    return seed;
  }

  friend bool operator==(const WordSet& a, const WordSet& b) {
    Word differ = 0;
    for (int i = 0; i < kWords; ++i) differ |= a.words[i] ^ b.words[i];
    return differ == 0;
  }
  WordSet& operator|=(const WordSet& other) {
    for (int i = 0; i < kWords; ++i) words[i] |= other.words[i];
    return *this;
  }
  WordSet& operator&=(const WordSet& other) {
    for (int i = 0; i < kWords; ++i) words[i] &= other.words[i];
    return *this;
  }
  WordSet& operator-=(const WordSet& other) {
    for (int i = 0; i < kWords; ++i) words[i] &= ~other.words[i];
    return *this;
  }
  friend WordSet operator|(WordSet a, const WordSet& b) { return a |= b; }
  friend WordSet operator&(WordSet a, const WordSet& b) { return a &= b; }
  friend WordSet operator-(WordSet a, const WordSet& b) { return a -= b; }

  /// Walks a copy, from the least member up.
  struct Iterator {
    WordSet rest;
    int operator*() const { return rest.first(); }
    void operator++() {
      int word = 0;
      while (word + 1 < kWords && rest.words[word] == 0) ++word;
      rest.words[word] &= rest.words[word] - 1;
    }
    bool operator==(std::default_sentinel_t /*end*/) const { return !rest.any(); }
  };
  [[nodiscard]] Iterator begin() const { return {*this}; }
  [[nodiscard]] static std::default_sentinel_t end() { return {}; }
};

/// A position of a game in which stones are placed: those of the player to move, and those of the other.
template <class Set>
struct Placement {
  Set mine;
  Set theirs;
  /// The cells that can still matter.
  Set free;
  /// Whether the hero is to move.
  Word heros_turn = 0;

  friend bool operator==(const Placement&, const Placement&) = default;
  struct Hash {
    std::size_t operator()(const Placement& position) const {
      return position.theirs.hash(position.mine.hash(position.heros_turn));
    }
  };
  [[nodiscard]] Placement after(int cell) const {
    return {theirs, mine | Set::only(cell), free - Set::only(cell), 1 - heros_turn};
  }
};

}  // namespace synth
