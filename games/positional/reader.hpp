// The `.pg` format: see docs/own-game.md.
#pragma once

#include <string>
#include <string_view>

#include "games/positional/rules.hpp"

namespace synth {

/// `source` names the text in errors.
PositionalRules parse_positional(std::string_view text, const std::string& source);

}  // namespace synth
