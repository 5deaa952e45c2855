// Saving a run's certificate, so that neither its verdict nor an earlier run's proof is lost.
#pragma once

#include "strategy/findings.hpp"

namespace synth {

struct SaveOptions {
  /// Whether the run found all that it was asked for.
  bool decided = false;
  Encoding encoding = Encoding::kJson;
  CheckOptions check;
  /// Zero is no limit.
  double seconds = 0;
};

/// A run that is not decided keeps the file's complete certificate of any question, and its stronger bounds for the
/// same one, with a warning. No signal stops it. Throws `InputError` where the file cannot be written in time.
void save_findings(const Path& path, Findings& findings, const SaveOptions& options);

}  // namespace synth
