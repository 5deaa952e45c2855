// What the encoders and the engines work out about compiled rules.
#pragma once

#include "kernel/games/compiled.hpp"

namespace synth {

/// In picks. Nothing where plays can go round.
std::optional<Count> longest_play(const Rules& rules);
/// The most picks that a play of the bounded question can have. Throws `InputError`, naming `option`, without a limit.
Count bound_on_picks(const CompiledGame& game, std::string_view option);

}  // namespace synth
