// A result, for people and for programs.
#pragma once

#include "synth/ask.hpp"

namespace synth {

/// `question` is absent where a limit struck before it was read.
Json findings_json(const Findings& findings, const std::optional<Question>& question, double seconds);
/// `with_strategy` adds the strategy's words and picture.
std::string findings_text(const Findings& findings, double seconds, bool with_strategy);

}  // namespace synth
