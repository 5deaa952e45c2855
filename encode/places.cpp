#include "encode/places.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace synth {

/// By relaxation. Where that does not settle soon, plays can go round.
std::optional<Count> longest_play(const Rules& rules) {
  constexpr int kMostRounds = 64;
  std::vector<Count> from(rules.places.size());
  for (int round = 0; round < kMostRounds; ++round) {
    const std::vector<Count> before = from;
    for (std::size_t index = from.size(); index-- > 0;) {
      const Place& place = rules.places[index];
      for (const Exit& exit : place.exits)
        from[index] = std::max(from[index], place.cost() + (exit.end == End::kNone ? from[exit.place] : 0));
    }
    if (from == before) return from[0];
  }
  return std::nullopt;
}

Count bound_on_picks(const CompiledGame& game, std::string_view option) {
  const Count picks = std::min(game.bound.value(), longest_play(game.rules()).value_or(kEver));
  if (picks >= kEver)
    throw InputError(
        fmt::format("{} needs a bound on the picks, and this game's loops give none: add --depth", option));
  return picks;
}

}  // namespace synth
