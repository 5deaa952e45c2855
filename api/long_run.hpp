// A checkpoint, and the jobs that a question is split into.
#pragma once

#include "api/request.hpp"

namespace synth {

inline constexpr int kCheckpointFormat = 1;

/// Labels a new or empty folder. Throws `InputError` where it has another label, or is no checkpoint.
void claim_folder(const Path& folder, const Json& question);
/// Throws `InputError` where the checkpoint has no name, or the jobs cannot be started as asked.
void require_dispatch(const Enquiry& enquiry);

/// Makes the folder this question's. Throws `InputError` where it is another's, or the options do not go together.
std::optional<LongRun> open_long_run(const Question& question, const Enquiry& enquiry);

/// Throws `InputError` where the enquiry has a checkpoint or jobs.
void require_no_long_run(const Enquiry& enquiry);

/// What each job does with its task's file. It ends once the search is decided, by whichever job, or throws `Stopped`.
void work_on_task(const Field& task);

}  // namespace synth
