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
/// Those three, or the first and the last.
std::string findings_text(const Findings& findings, double seconds, bool with_strategy);
/// Prints that a limit or a signal came before any result, and returns the exit code.
int report_stop(const Stopped& stop, double seconds, bool json);

}  // namespace synth
