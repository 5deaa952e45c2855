// The parts of a controller with rules that are the same for every game.
#pragma once

#include <string_view>

namespace synth::c {

/// Exact arithmetic. It comes before the code of the places.
extern const std::string_view kRulesPrelude;

/// The interface's functions. They come after the code of the places.
extern const std::string_view kRulesDriver;

}  // namespace synth::c
