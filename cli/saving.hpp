// Saving a run's certificate, so that neither its verdict nor an earlier run's proof is lost.
#pragma once

#include "kernel/certificate/findings.hpp"

namespace synth {

/// Where the answer is unknown, and the file holds more about the same question, that is kept, with a warning.
/// Throws `InputError` where the file cannot be written within so many seconds, of which 0 is no limit.
void save_findings(const Path& path, Findings& findings, const CheckOptions& options, Encoding encoding,
                   double seconds);

}  // namespace synth
