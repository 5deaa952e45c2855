// A question as JSON. The keys are named as the flags, and a file's game is embedded.
#pragma once

#include "base/json.hpp"
#include "games/question.hpp"

namespace synth {

Json question_json(const Question& question);
/// Throws `InputError`.
Question read_question(const Field& field);

}  // namespace synth
