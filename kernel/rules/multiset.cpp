#include "kernel/rules/multiset.hpp"

#include <algorithm>
#include <string>

#include "base/errors.hpp"

namespace synth {

Rational multiset_of(Values members) {
  std::ranges::sort(members);
  std::string text;
  for (const Rational& member : members) text += member.text() + ',';
  return Rational::of_bytes(text);
}

Rational interval_of(const Rational& low, const Rational& high) {
  constexpr int kMostMembers = 100'000;
  if (high - low >= kMostMembers) throw Stopped(Reason::kMemory, "a multiset may start with at most 100000 members");
  Values members;
  for (Rational member = low; member <= high; member = member + 1) members.push_back(member);
  return multiset_of(std::move(members));
}

Values members_of(const Rational& multiset) {
  const std::string text = multiset.bytes();
  Values members;
  for (std::size_t start = 0, comma = 0; (comma = text.find(',', start)) != std::string::npos; start = comma + 1)
    members.push_back(Rational::parse(std::string_view(text).substr(start, comma - start)).value_or(0));
  return members;
}

}  // namespace synth
