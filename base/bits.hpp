// A set of small integers, of any width. Up to 256 bits live inline, so the usual position never allocates.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace synth {

using Word = std::uint64_t;
inline constexpr int kWordBits = 64;

constexpr int words_for(int bits) { return (bits + kWordBits - 1) / kWordBits; }

/// Calls `visit` with the index of each bit that is set, lowest first.
template <class Visit>
void for_each_bit(std::span<const Word> words, const Visit& visit) {
  for (int base = 0; Word word : words) {
    for (; word != 0; word &= word - 1) visit(base + std::countr_zero(word));
    base += kWordBits;
  }
}

inline bool is_subset(std::span<const Word> part, std::span<const Word> whole) {
  for (std::size_t i = 0; i < part.size(); ++i) {
    if ((part[i] & ~whole[i]) != 0) return false;
  }
  return true;
}

/// Binary operations need operands of one width.
class Bits {
 public:
  Bits() = default;
  explicit Bits(int bits) : size_(words_for(bits)) {
    if (size_ > kInline) heap_ = std::make_unique<Word[]>(size_);
  }
  explicit Bits(std::span<const Word> source) : Bits(static_cast<int>(source.size()) * kWordBits) {
    for (int i = 0; i < size_; ++i) data()[i] = source[i];
  }
  Bits(const Bits& other) : size_(other.size_), inline_(other.inline_) {
    if (other.heap_) copy_heap(other);
  }
  Bits(Bits&& other) noexcept
      : size_(std::exchange(other.size_, 0)), inline_(other.inline_), heap_(std::move(other.heap_)) {}
  Bits& operator=(Bits other) noexcept {
    size_ = other.size_;
    inline_ = other.inline_;
    heap_ = std::move(other.heap_);
    return *this;
  }
  ~Bits() = default;

  /// The set {0, ..., bits - 1}.
  static Bits full(int bits) {
    Bits all(bits);
    std::ranges::fill(all.words(), ~Word{0});
    if (bits % kWordBits != 0) all.words().back() = bit(bits) - 1;
    return all;
  }

  [[nodiscard]] std::span<Word> words() { return {data(), static_cast<std::size_t>(size_)}; }
  [[nodiscard]] std::span<const Word> words() const { return {data(), static_cast<std::size_t>(size_)}; }

  [[nodiscard]] bool test(int i) const { return (data()[i >> 6] & bit(i)) != 0; }
  void set(int i) { data()[i >> 6] |= bit(i); }
  void reset(int i) { data()[i >> 6] &= ~bit(i); }

  [[nodiscard]] bool any() const {
    return std::ranges::any_of(words(), [](Word word) { return word != 0; });
  }
  [[nodiscard]] int count() const {
    int total = 0;
    for (const Word word : words()) total += std::popcount(word);
    return total;
  }
  /// The least member, or -1.
  [[nodiscard]] int first() const {
    for (int i = 0; i < size_; ++i) {
      if (data()[i] != 0) return (i * kWordBits) + std::countr_zero(data()[i]);
    }
    return -1;
  }
  [[nodiscard]] bool subset_of(const Bits& other) const { return is_subset(words(), other.words()); }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for_each_bit(words(), visit);
  }
  [[nodiscard]] std::vector<int> members() const {
    std::vector<int> all;
    for_each([&](int i) { all.push_back(i); });
    return all;
  }

  Bits& operator|=(const Bits& other) {
    return combine(other, [](Word a, Word b) { return a | b; });
  }
  Bits& operator&=(const Bits& other) {
    return combine(other, [](Word a, Word b) { return a & b; });
  }
  Bits& operator^=(const Bits& other) {
    return combine(other, [](Word a, Word b) { return a ^ b; });
  }
  Bits& operator-=(const Bits& other) {
    return combine(other, [](Word a, Word b) { return a & ~b; });
  }
  friend Bits operator|(Bits a, const Bits& b) { return std::move(a |= b); }
  friend Bits operator&(Bits a, const Bits& b) { return std::move(a &= b); }
  friend Bits operator^(Bits a, const Bits& b) { return std::move(a ^= b); }
  friend Bits operator-(Bits a, const Bits& b) { return std::move(a -= b); }
  friend bool operator==(const Bits& a, const Bits& b) { return std::ranges::equal(a.words(), b.words()); }

  /// Adds `length` bits of `source`, starting at `from`, to this set starting at `to`.
  void add_range(int to, const Bits& source, int from, int length) {
    while (length > 0) {
      const int step = std::min({length, kWordBits - (to & 63), kWordBits - (from & 63)});
      const Word chunk = (source.data()[from >> 6] >> (from & 63)) & (~Word{0} >> (kWordBits - step));
      data()[to >> 6] |= chunk << (to & 63);
      to += step;
      from += step;
      length -= step;
    }
  }

 private:
  static constexpr int kInline = 4;
  static constexpr Word bit(int i) { return Word{1} << (i & 63); }
  [[nodiscard]] Word* data() { return heap_ ? heap_.get() : inline_.data(); }
  [[nodiscard]] const Word* data() const { return heap_ ? heap_.get() : inline_.data(); }

  void copy_heap(const Bits& other) {
    heap_ = std::make_unique_for_overwrite<Word[]>(size_);
    std::copy_n(other.heap_.get(), size_, heap_.get());
  }
  template <class Operation>
  Bits& combine(const Bits& other, const Operation& operation) {
    Word* mine = data();
    const Word* theirs = other.data();
    for (int i = 0; i < size_; ++i) mine[i] = operation(mine[i], theirs[i]);
    return *this;
  }

  int size_ = 0;
  std::array<Word, kInline> inline_{};
  std::unique_ptr<Word[]> heap_;
};

}  // namespace synth
