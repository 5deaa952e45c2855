// Hashes that are the same on every machine.
#pragma once

#include <cstdint>
#include <string_view>

namespace synth {

/// The finaliser of SplitMix64.
constexpr std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

constexpr std::uint64_t fingerprint(std::string_view text) {
  std::uint64_t hash = 0;
  for (const char letter : text) hash = scramble(hash + static_cast<unsigned char>(letter));
  return hash;
}

}  // namespace synth
