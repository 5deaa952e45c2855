// Questions and players in the games' own words.
#pragma once

#include "games/question.hpp"

namespace synth {

/// "Amy" and "Ben", and so on. The Angel and the Devil come with a small "the".
std::string player_name(const Question& question, Side side);

/// The other way round, in any case and without the "the". Throws `InputError`.
Side side_named(const Question& question, const std::string& name);

/// The conditions, each after a space, as in " on the 8x8 board within 3 rounds".
std::string setting_of(const Stones& game);
std::string setting_of(const Angel& game);

/// What the hero sets out to do, as in "ensure 16 stones on the 8×8 board". The bound must be set.
std::string aim_of(const Question& question);

/// A full sentence that asks a bounded question.
std::string question_text(const Question& question);

}  // namespace synth
