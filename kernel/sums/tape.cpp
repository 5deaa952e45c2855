#include "kernel/sums/tape.hpp"

#include <array>
#include <utility>

#include "kernel/proofs/require.hpp"

namespace synth::sums {
namespace {

constexpr std::string_view kTapeLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr int kTapeBits = 5;
constexpr Word kTapeBase = 32;

constexpr auto kTapeDigits = [] {
  std::array<int, 256> digits{};
  digits.fill(-1);
  for (int digit = 0; const char letter : kTapeLetters) digits[static_cast<unsigned char>(letter)] = digit++;
  return digits;
}();

}  // namespace

void write_number(std::string& tape, Word number) {
  for (; number >= kTapeBase; number /= kTapeBase) tape += kTapeLetters[kTapeBase + (number % kTapeBase)];
  tape += kTapeLetters[number];
}

void write_signed(std::string& tape, int number) { write_number(tape, number < 0 ? (-2 * number) - 1 : 2 * number); }

void write_words(std::string& tape, std::span<const Word> words) {
  write_number(tape, words.size());
  for (const Word word : words) write_number(tape, word);
}

Word TapeReader::word() {
  Word value = 0;
  for (int shift = 0;; shift += kTapeBits) {
    require(!rest_.empty(), "the lemmas stop in the middle of one");
    const int digit = kTapeDigits[static_cast<unsigned char>(rest_[0])];
    require(digit >= 0 && shift < kWordBits, "the lemmas hold something that is no number");
    rest_.remove_prefix(1);
    value |= (digit % kTapeBase) << shift;
    if (std::cmp_less(digit, kTapeBase)) return value;
  }
}

int TapeReader::number(int most) {
  const Word value = word();
  require(std::cmp_less_equal(value, most), "a number in the lemmas is out of range");
  return static_cast<int>(value);
}

int TapeReader::signed_number() {
  constexpr int kMostSigned = 1'000'000;
  const int code = number(kMostSigned);
  return code % 2 == 0 ? code / 2 : -(code + 1) / 2;
}

std::vector<Word> TapeReader::words(int most) {
  std::vector<Word> all(number(most));
  for (Word& one : all) one = word();
  return all;
}

}  // namespace synth::sums
