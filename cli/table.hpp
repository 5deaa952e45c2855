// A question for each value of some ranges.
#pragma once

#include "api/enquiry.hpp"
#include "cli/common/supervisor.hpp"

namespace synth {

/// The time limit is for each entry. `csv` is a file's name, or empty. Returns the exit code.
int answer_table(const std::vector<QuestionFlags>& entries, const Enquiry& enquiry, const Limits& limits, bool json,
                 const std::string& csv);

}  // namespace synth
