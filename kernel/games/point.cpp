#include "kernel/games/point.hpp"

#include <fmt/format.h>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace synth {

std::string spell(Point point) { return fmt::format("{},{}", point.x, point.y); }

Point parse_point(std::string_view text) {
  const auto words = split_words(text, ",()");
  const auto coordinate = [&](std::size_t i) {
    const auto value = words.size() == 2 ? parse_integer(words[i]) : std::nullopt;
    if (!value) throw InputError(quote(text) + " is not a square: write two whole numbers, as in 2,3");
    if (*value > kMostCoordinate || *value < -kMostCoordinate) {
      throw InputError(fmt::format("{} is past the limit of {} on a coordinate", quote(text), kMostCoordinate));
    }
    return static_cast<int>(*value);
  };
  return {coordinate(0), coordinate(1)};
}

}  // namespace synth
