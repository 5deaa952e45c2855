// A table, as it is printed and saved.
#pragma once

#include "api/enquiry.hpp"
#include "api/table.hpp"
#include "cli/common/supervisor.hpp"

namespace synth {

/// The time limit is for each entry. `csv` is a file's name, or empty. Returns the exit code.
int answer_table(const Entries& entries, const Enquiry& enquiry, bool json, const std::string& csv);

/// One job of a table with a checkpoint or a back end. Returns the exit code.
int answer_entry(const Path& task, Count index);

}  // namespace synth
