// Strategies over whole numbers and reals, in words and pictures.
#pragma once

#include "present/explain.hpp"

namespace synth {

/// For an open question, "Alice wins exactly where n mod 4 ≠ 0."
std::string condition_headline(const CompiledGame& game, const std::string& condition);
std::vector<Section> explain_regions(const Certificate& certificate, Detail detail);

}  // namespace synth
