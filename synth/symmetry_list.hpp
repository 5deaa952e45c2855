// The symmetries that a proof lists.
#pragma once

#include "kernel/games/cells.hpp"

namespace synth {

/// Drops the symmetries that no link uses from a group whose first member is the identity.
class SymmetryList {
 public:
  SymmetryList(const std::vector<Symmetry>& group, std::vector<Symmetry>& into)
      : group_(group), into_(into), numbers_(group.size()) {}

  /// The number in the proof of a member of the group.
  std::int32_t number(int member) {
    if (member != 0 && numbers_[member] == 0) {
      into_.push_back(group_[member]);
      numbers_[member] = static_cast<std::int32_t>(into_.size());
    }
    return numbers_[member];
  }

 private:
  const std::vector<Symmetry>& group_;
  std::vector<Symmetry>& into_;
  std::vector<std::int32_t> numbers_;
};

}  // namespace synth
