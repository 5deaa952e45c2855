// The two sides of a question.
#pragma once

#include <array>
#include <cstdint>

namespace synth {

/// The hero is the player whose win makes the answer true: Amy, the Angel, Mulan or Black.
enum class Side : std::uint8_t { kHero, kFoe };

constexpr Side other(Side side) { return side == Side::kHero ? Side::kFoe : Side::kHero; }
constexpr Side winner_if(bool answer) { return answer ? Side::kHero : Side::kFoe; }

/// One value for each colour, or for each side.
template <class Key, class Value>
struct Both {
  std::array<Value, 2> values{};
  Value& operator[](Key key) { return values[static_cast<std::size_t>(key)]; }
  const Value& operator[](Key key) const { return values[static_cast<std::size_t>(key)]; }
};

}  // namespace synth
