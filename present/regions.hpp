// Strategies over whole numbers and reals, in words and pictures.
#pragma once

#include "kernel/regions/regions.hpp"
#include "present/explain.hpp"

namespace synth {

/// For an open question, "Alice wins exactly where n mod 4 ≠ 0."
std::string condition_headline(const CompiledGame& game, const std::string& condition);
std::vector<Section> explain_regions(const Certificate& certificate, Detail detail);
/// A proof under a bound, rule by rule, each with the picks that must be left for it.
Section explain_levels(const CompiledGame& game, Rules& rules, const RegionProof& proof, Detail detail);
/// As in "x = 2, y = n - 1".
std::string pick_words(Exprs& exprs, const Place& place, const RegionRule& rule);

}  // namespace synth
