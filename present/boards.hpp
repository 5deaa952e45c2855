// Plans for boards of any size, in words and pictures.
#pragma once

#include <vector>

#include "present/explain.hpp"

namespace synth {

std::vector<Section> explain_boards(const Certificate& certificate, Detail detail);

}  // namespace synth
