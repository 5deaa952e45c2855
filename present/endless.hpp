// Why a strategy wins the plays that never end, where their colours decide.
#pragma once

#include <string>

#include "kernel/regions/regions.hpp"
#include "present/explain.hpp"

namespace synth {

/// A sentence on what recurs, and one on the terms that fall meanwhile if there are any.
std::string endless_words(Rules& rules, const RegionProof& proof, Detail detail);

}  // namespace synth
