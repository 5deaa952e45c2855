// The value of a game with scores. It is at least N where the first player can force at least N, and at most N where
// the second can force at most N. Each of those is a question of its own, with its own certificate.
#pragma once

#include "kernel/certificate/certificate.hpp"

namespace synth {

bool asks_value(const Game& game);

/// Whether a player, by number, can force a score: a fraction, or "win". Throws `InputError`.
Question score_question(const CompiledGame& game, int player, const std::string& score);

/// What these certificates show of the game's value, if they hold. Throws `Refusal` where one is about something else.
Verdict value_shown(const CompiledGame& game, const std::vector<Certificate>& bounds);

}  // namespace synth
