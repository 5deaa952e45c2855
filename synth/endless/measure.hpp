// Ranks as they are found, each a path down the nested fixpoints, and the progress measure that they make.
#pragma once

#include <vector>

#include "kernel/regions/regions.hpp"

namespace synth::endless {

struct RankEntry {
  /// A step compares it if the step's colour is no greater.
  Count colour = 0;
  Expr term = kZero;
};

/// The colours do not increase. Two paths are alike up to an entry in which both have a constant, and that orders them.
using RankPath = std::vector<RankEntry>;

struct RankedRule {
  PlaceId place = kStartPlace;
  /// With no rank.
  RegionRule rule;
  RankPath path;
};

/// Pads the paths to one shape. It leaves out the entries that no step compares, and those that never differ. The
/// rules are put in order, so that the first which fits a state has the least rank.
RegionProof proof_with_measure(const Rules& rules, Side winner, std::vector<RankedRule> ranked);

}  // namespace synth::endless
