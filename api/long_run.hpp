// --checkpoint, and the jobs that a question is split into.
#pragma once

#include "cli/common/command.hpp"
#include "jobs/backends.hpp"
#include "synth/ask.hpp"

namespace synth {

/// --backend, --backend-arg and --jobs.
void add_dispatch_flags(CLI::App& command, Dispatch& dispatch, const std::string& jobs_help);

struct LongRunFlags {
  std::optional<std::string> folder;
  Dispatch dispatch;

  void add_to(CLI::App& command);
  /// Makes the folder this question's. Throws `InputError` where it is another's, or the flags do not go together.
  [[nodiscard]] std::optional<LongRun> open(const Question& question, const std::vector<std::string>& after,
                                            const Settings& settings, const Limits& limits) const;
};

/// What each job runs. It ends once the search is decided, by whichever job.
int work_on_task(const Path& file);

}  // namespace synth
