// Many small numbers as one text. A number is written in base 32, lowest digit first, and each digit but the last has
// 32 added. The letters are those of base 64: A to Z, a to z, 0 to 9, + and /.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/bits.hpp"
#include "base/text.hpp"

namespace synth::sums {

void write_number(std::string& tape, Word number);
/// As 0, -1, 1, -2 and so on are counted.
void write_signed(std::string& tape, int number);
/// Their count, and then each.
void write_words(std::string& tape, std::span<const Word> words);

/// Throws `Refusal` where the text does not hold what is asked for.
class TapeReader {
 public:
  explicit TapeReader(std::string_view tape) : rest_(tape) {}

  [[nodiscard]] bool done() const { return rest_.empty(); }
  Word word();
  int number(int most);
  int signed_number();
  std::vector<Word> words(int most);

 private:
  std::string_view rest_;
};

}  // namespace synth::sums
