#include "kernel/games/triangle/triangle.hpp"

#include <fmt/format.h>

#include "base/errors.hpp"

namespace synth {

Rational parse_angle(std::string_view text) {
  static constexpr std::size_t kMostCharacters = 10'000;
  const auto require_short = [](std::string_view written) {
    if (written.size() > kMostCharacters)
      throw InputError(fmt::format("an angle may have at most {} characters, as a fraction too", kMostCharacters));
  };
  require_short(text);
  std::string plain;
  for (const std::string_view word : split_words(text)) {
    if (!plain.empty() && std::isdigit(static_cast<unsigned char>(plain.back())) != 0 &&
        std::isdigit(static_cast<unsigned char>(word[0])) != 0)
      plain += ' ';
    plain += lower_case(word);
  }
  for (const std::string_view unit : {"°", "º", "degrees", "deg"}) {
    for (std::size_t at = plain.find(unit);
         at != std::string::npos && (at + unit.size() == plain.size() || plain[at + unit.size()] == '/');
         at = plain.find(unit)) {
      plain.erase(at, unit.size());
    }
  }
  const auto angle = Rational::parse(plain);
  if (!angle) {
    const std::size_t slash = plain.find('/');
    if (slash != std::string::npos && Rational::parse(plain.substr(slash + 1)) == Rational(0)) {
      throw InputError(quote(text) + " has a zero denominator");
    }
    throw InputError(quote(text) + " is not an angle: write 36, 37.5 or 180/7");
  }
  if (*angle <= 0 || *angle >= kStraight)
    throw InputError("an angle must be above 0 and below 180, and " + quote(text) + " is not");
  require_short(angle->text());
  return *angle;
}

Angles parse_triangle(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t from = 0, to = 0; to != std::string_view::npos; from = to + 1) {
    to = text.find_first_of(",;", from);
    words.push_back(text.substr(from, to - from));
  }
  if (words.size() == 1) words = split_words(text);
  if (words.size() != 3) throw InputError(quote(text) + " is not a triangle: write three angles, as in 150,20,10");
  Angles angles = {parse_angle(words[0]), parse_angle(words[1]), parse_angle(words[2])};
  if (const Rational sum = angles[0] + angles[1] + angles[2]; sum != kStraight) {
    throw InputError(fmt::format("the angles {} sum to {}, not to 180", quote(text), sum.text()));
  }
  return angles;
}

std::string spell(const Angles& angles) {
  return fmt::format("{},{},{}", angles[0].text(), angles[1].text(), angles[2].text());
}

}  // namespace synth
