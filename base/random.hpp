// Seeded randomness that is the same on every platform, which the standard distributions are not.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace synth {

/// The finaliser of SplitMix64.
constexpr std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

/// A hash that is the same on every machine.
constexpr std::uint64_t fingerprint(std::string_view text) {
  std::uint64_t hash = 0;
  for (const char letter : text) hash = scramble(hash + static_cast<unsigned char>(letter));
  return hash;
}

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(scramble(seed)) {}

  std::uint64_t next() { return scramble(state_ += 0x9e3779b97f4a7c15); }
  /// Both ends are included.
  int between(int low, int high) { return low + static_cast<int>(next() % static_cast<std::uint64_t>(high - low + 1)); }
  bool one_in(int n) { return between(1, n) == 1; }

  template <class T>
  const T& pick(const std::vector<T>& items) {
    return items[next() % items.size()];
  }
  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[next() % i]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace synth
