// How the places of some rules lead to each other.
#pragma once

#include <vector>

#include "kernel/rules/rules.hpp"

namespace synth {

struct Outline {
  explicit Outline(const Rules& rules);

  /// The places that can reach each other, those nearest to the end first, both among the groups and inside one.
  std::vector<std::vector<int>> groups;
  std::vector<int> group_of;
  /// Every cycle has one of these.
  std::vector<int> heads;
  std::vector<bool> is_head;
};

}  // namespace synth
