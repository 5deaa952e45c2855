#include "kernel/games/slips/hints.hpp"

#include <fmt/format.h>

#include <set>

namespace synth {

std::vector<std::string> unread_hints(const Rules& rules) {
  if (rules.parameters.empty()) return {};
  std::set<int> lines = rules.hint_lines;
  for (const Place& place : rules.places) {
    for (const Hint& hint : place.hints) lines.erase(hint.line);
  }
  std::vector<std::string> warnings;
  for (const int line : lines) {
    warnings.push_back(
        fmt::format("line {}: this hint is not used: it may name only what is in scope where play next stops, and "
                    "still matters there",
                    line));
  }
  return warnings;
}

}  // namespace synth
