// A proof by threats, in words.
#pragma once

#include <vector>

#include "present/explain.hpp"

namespace synth::threats {

std::vector<Section> explain_threats(const Certificate& certificate);

}  // namespace synth::threats
