// The games that come from a file: which front end reads it, and the options that they share.
#pragma once

#include "kernel/games/front_end.hpp"

namespace synth {

const std::vector<FrontEnd>& front_ends();

}  // namespace synth
