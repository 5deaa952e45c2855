// The `.pg` format: see docs/own-game.md.
#pragma once

#include <string>
#include <string_view>

#include "kernel/games/positional/rules.hpp"
#include "kernel/games/table.hpp"

namespace synth {

/// `source` names the text in errors.
PositionalRules parse_positional(std::string_view text, const std::string& source);

/// From its file, or from the "file" that a question embeds.
Question read_positional(const Field& question, const Origin& origin);

}  // namespace synth
