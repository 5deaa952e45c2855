// From a guess at where a side wins to his rules there, each with a rank that falls.
#pragma once

#include "synth/regions/oracle.hpp"

namespace synth {

/// A proof for the region, or for a part of it that holds every start. It asks about `share` questions.
std::optional<RegionProof> ranked(const Terrain& terrain, Oracle& oracle, Side side, const std::vector<Expr>& region,
                                  Count share);

}  // namespace synth
