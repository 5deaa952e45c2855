// How the places of some rules lead to each other.
#pragma once

#include <vector>

#include "kernel/rules/rules.hpp"

namespace synth {

struct Outline {
  explicit Outline(const Rules& rules);

  /// The places that can reach each other, those nearest to the end first, both among the groups and inside one.
  std::vector<std::vector<PlaceId>> groups;
  std::vector<int> group_of;
  /// Every cycle has one of these.
  std::vector<PlaceId> heads;
  std::vector<bool> is_head;
};

}  // namespace synth
