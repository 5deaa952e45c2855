// What Lean is told of a progress measure. See endless_facts.lean.
#pragma once

#include <string>
#include <vector>

#include "kernel/regions/regions.hpp"

namespace synth {

/// How many entries of the ranks a step from a colour compares, and whether they may stay.
struct Demand {
  Count colour = 0;
  std::size_t entries = 0;
  bool may_stay = false;
};

/// For each colour of the game, in ascending order. The ranks have so many entries.
std::vector<Demand> demands_of(const Rules& rules, const RegionProof& proof, std::size_t rank_size);
/// A definition of that name.
std::string lean_demands(const std::string& name, const std::vector<Demand>& demands);
/// That the side wins. `arguments` are those of both `rules` and `colour`.
std::string lean_prevails(const Rules& rules, const std::string& arguments, Side side);

}  // namespace synth
