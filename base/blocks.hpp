// Binary files as a row of blocks. A block is its length in four bytes, and then one zstd frame with a checksum.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>

#include "base/errors.hpp"

namespace synth {

enum class Packing : std::uint8_t { kFast, kTight };

void write_block(std::ostream& out, std::string_view bytes, Packing packing);
/// Throws `InputError` for a block that is cut short or damaged, and `Stopped` for one that the memory cannot hold.
std::string read_block(std::istream& in);

/// Seven bits a byte, the lowest first. The high bit says that more follow.
inline void append_varint(std::string& bytes, std::uint64_t number) {
  for (; number >= 128; number >>= 7) bytes += static_cast<char>(number | 128);
  bytes += static_cast<char>(number);
}
/// As 0, -1, 1, -2 and so on.
inline void append_signed(std::string& bytes, std::int64_t number) {
  append_varint(bytes, (static_cast<std::uint64_t>(number) << 1) ^ static_cast<std::uint64_t>(number >> 63));
}

/// Each call throws `InputError` where the bytes run out, or the number is not below its limit.
class VarintReader {
 public:
  VarintReader() = default;
  explicit VarintReader(std::string bytes) : bytes_(std::move(bytes)) {}

  [[nodiscard]] std::size_t left() const { return bytes_.size() - next_; }
  std::uint64_t any() {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64 && left() > 0; shift += 7) {
      const auto byte = static_cast<std::uint8_t>(bytes_[next_++]);
      number |= (std::uint64_t{byte} & 127U) << shift;
      if (byte < 128) return number;
    }
    throw InputError("it is damaged: a number is cut short");
  }
  std::int64_t below(std::uint64_t limit) {
    const std::uint64_t number = any();
    if (number >= limit) throw InputError("it is damaged: a number is out of range");
    return static_cast<std::int64_t>(number);
  }
  /// Of at most 40 bits.
  std::int64_t with_sign() {
    const std::int64_t number = below(std::uint64_t{1} << 40);
    return (number >> 1) ^ -(number & 1);
  }

 private:
  std::string bytes_;
  std::size_t next_ = 0;
};

}  // namespace synth
