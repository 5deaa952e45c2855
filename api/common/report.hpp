// A result, for people.
#pragma once

#include "strategy/findings.hpp"

namespace synth {

/// The answer, or why there is none and what is proved so far.
std::string verdict_text(const Findings& findings, double seconds);
/// The strategy's words and picture, which can take longer to find than the proof did.
std::string brief_strategy(const Findings& findings);
/// The first move, and how the proof was found and checked.
std::string provenance_text(const Findings& findings, double seconds);
/// The first and the last of those.
std::string findings_text(const Findings& findings, double seconds);

}  // namespace synth
