#include "base/prose.hpp"

#include <algorithm>

namespace synth {

std::vector<std::string> wrapped(std::string_view text, int width) {
  std::vector<std::string> lines;
  for (const std::string_view word : split_words(text)) {
    if (lines.empty() || text_width(lines.back()) + 1 + text_width(word) > width) {
      lines.emplace_back(word);
    } else {
      lines.back().append(" ").append(word);
    }
  }
  return lines;
}

std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] += 'A' - 'a';
  return text;
}

std::string decimal(const Rational& number) {
  constexpr std::size_t kMostDecimals = 9;
  Rational scaled = number.magnitude();
  std::size_t decimals = 0;
  for (; !scaled.is_whole() && decimals < kMostDecimals; ++decimals) scaled = scaled * 10;
  if (!scaled.is_whole() || decimals == 0) return number.text();
  std::string digits = scaled.text();
  digits.insert(0, decimals + 1 - std::min(decimals + 1, digits.size()), '0');
  return (number.sign() < 0 ? "-" : "") + digits.insert(digits.size() - decimals, ".");
}

}  // namespace synth
