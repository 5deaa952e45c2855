// A result, for people.
#pragma once

#include "kernel/certificate/findings.hpp"

namespace synth {

/// `with_strategy` adds the strategy's words and picture.
std::string findings_text(const Findings& findings, double seconds, bool with_strategy);
/// Prints that a limit or a signal came before any result, and returns the exit code.
int report_stop(const Stopped& stop, double seconds, bool json);

}  // namespace synth
