// The subcommands of synth.
#pragma once

#include "cli/common/command.hpp"
#include "jobs/backends.hpp"

namespace synth {

void add_question_commands(CLI::App& app, Task& task);
void add_certificate_commands(CLI::App& app, Task& task);
void add_bench_commands(CLI::App& app, Task& task);

/// --backend, --backend-arg and --jobs.
void add_dispatch_flags(CLI::App& command, Dispatch& dispatch, const std::string& jobs_help);

}  // namespace synth
