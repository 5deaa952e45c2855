#include "kernel/rules/multiset.hpp"

#include <algorithm>
#include <string>

namespace synth {

Rational multiset_of(Values members) {
  std::ranges::sort(members);
  std::string text;
  for (const Rational& member : members) text += member.text() + ',';
  return Rational::of_bytes(text);
}

Values members_of(const Rational& multiset) {
  const std::string text = multiset.bytes();
  Values members;
  for (std::size_t start = 0, comma = 0; (comma = text.find(',', start)) != std::string::npos; start = comma + 1)
    members.push_back(Rational::parse(std::string_view(text).substr(start, comma - start)).value_or(0));
  return members;
}

}  // namespace synth
