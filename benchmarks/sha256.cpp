#include "benchmarks/sha256.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <vector>

namespace synth {
namespace {

using ShaState = std::array<std::uint32_t, 8>;
constexpr std::size_t kShaBlock = 64;

/// The standard's constants: the first 32 bits after the point, in a root of each of the first primes.
template <std::size_t Size>
std::array<std::uint32_t, Size> prime_roots(long double degree) {
  std::array<std::uint32_t, Size> roots{};
  std::vector<int> primes;
  for (int n = 2; primes.size() < Size; ++n) {
    if (std::ranges::any_of(primes, [&](int prime) { return n % prime == 0; })) continue;
    roots[primes.size()] = static_cast<std::uint32_t>(std::ldexp(std::fmod(std::pow(n, 1 / degree), 1), 32));
    primes.push_back(n);
  }
  return roots;
}

void compress(ShaState& state, std::string_view block) {
  static const auto constants = prime_roots<64>(3);
  std::array<std::uint32_t, 64> w{};
  for (std::size_t i = 0; i < kShaBlock; ++i) w[i / 4] = (w[i / 4] << 8) | static_cast<std::uint8_t>(block[i]);
  for (std::size_t i = 16; i < w.size(); ++i) {
    w[i] = w[i - 16] + (std::rotr(w[i - 15], 7) ^ std::rotr(w[i - 15], 18) ^ (w[i - 15] >> 3)) + w[i - 7] +
           (std::rotr(w[i - 2], 17) ^ std::rotr(w[i - 2], 19) ^ (w[i - 2] >> 10));
  }
  ShaState now = state;
  for (std::size_t i = 0; i < w.size(); ++i) {
    const auto [a, b, c, d, e, f, g, h] = now;
    const std::uint32_t t1 =
        h + (std::rotr(e, 6) ^ std::rotr(e, 11) ^ std::rotr(e, 25)) + ((e & f) ^ (~e & g)) + constants[i] + w[i];
    const std::uint32_t t2 = (std::rotr(a, 2) ^ std::rotr(a, 13) ^ std::rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    now = {t1 + t2, a, b, c, d + t1, e, f, g};
  }
  for (std::size_t i = 0; i < state.size(); ++i) state[i] += now[i];
}

}  // namespace

std::string sha256_of(std::istream& in) {
  ShaState state = prime_roots<8>(2);
  std::uint64_t bytes = 0;
  std::string block(kShaBlock, ' ');
  for (; in.read(block.data(), kShaBlock); bytes += kShaBlock) compress(state, block);
  block.resize(in.gcount());
  bytes += block.size();
  block += '\x80';
  while (block.size() % kShaBlock != kShaBlock - 8) block += '\0';
  for (int shift = 56; shift >= 0; shift -= 8) block += static_cast<char>((bytes * 8) >> shift);
  for (std::size_t at = 0; at < block.size(); at += kShaBlock) compress(state, std::string_view(block).substr(at));
  return fmt::format("{:08x}", fmt::join(state, ""));
}

}  // namespace synth
