// A checkpoint, and the jobs that a question is split into.
#pragma once

#include "api/request.hpp"

namespace synth {

/// Makes the folder this question's. Throws `InputError` where it is another's, or the options do not go together.
std::optional<LongRun> open_long_run(const Question& question, const Enquiry& enquiry);

/// Throws `InputError` where the enquiry has a checkpoint or jobs.
void require_no_long_run(const Enquiry& enquiry);

/// What each job does with its task's file. It ends once the search is decided, by whichever job, or throws `Stopped`.
void work_on_task(const Field& task);

}  // namespace synth
