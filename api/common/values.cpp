#include "api/common/values.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.hpp"

namespace synth {

Count parse_count(const std::string& flag, const std::string& text, Count least, Count most) {
  const auto value = parse_integer(text);
  if (!value || *value < least || *value > most)
    throw InputError(fmt::format("{} takes a whole number from {} to {}, not {}", flag, least, most, quote(text)));
  return *value;
}

int parse_choice(const std::string& flag, const std::string& text, const std::string& words) {
  const std::vector<std::string_view> list = split_words(words, "|");
  const auto found = std::find(list.begin(), list.end(), lower_case(text));
  if (found == list.end()) throw InputError(flag + " takes " + words + ", not " + quote(text));
  return static_cast<int>(found - list.begin());
}

}  // namespace synth
