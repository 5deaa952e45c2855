// Numbers that each count one kind of thing.
//
// Such a type is a plain enumeration, which is read as an integer and so serves as an index. But no integer and no
// number of another kind becomes one unless the code says so, and the compiler warns where two kinds are compared.
#pragma once

#include <cstdint>
#include <type_traits>

namespace synth {

// NOLINTBEGIN(performance-enum-size): every number is a value
/// Of a proof, counted from 0. `kSettled` stands where the counting rules settle the position.
enum LemmaId : std::int32_t { kSettled = -1, kFirstLemma };
/// Of compiled rules.
enum PlaceId : std::int32_t { kStartPlace };
// NOLINTEND(performance-enum-size)

template <class Id>
concept CountsUp = std::is_same_v<Id, LemmaId> || std::is_same_v<Id, PlaceId>;

template <CountsUp Id>
constexpr Id& operator++(Id& id) {
  return id = static_cast<Id>(id + 1);
}
template <CountsUp Id>
constexpr Id& operator--(Id& id) {
  return id = static_cast<Id>(id - 1);
}
/// For fmt.
template <CountsUp Id>
constexpr std::int32_t format_as(Id id) {
  return id;
}

}  // namespace synth
