// All the moves of one place that meet a condition, as few rules. One move that is found gives terms for the picks, and
// those terms then serve wherever they meet the condition.
#pragma once

#include "synth/regions/oracle.hpp"

namespace synth {

struct Moves {
  std::vector<RegionRule> rules;
  /// Where some guard holds, or what was known does.
  Expr region;
};

/// Rules whose picks meet the condition. Their guards cover each state of the place that has such a move, unless it is
/// `known`. At the head of a loop they are unions of cubes, so that terms do not grow each time round.
Moves cover_moves(const Terrain& terrain, Oracle& oracle, PlaceId place, Expr condition, Expr known);

}  // namespace synth
