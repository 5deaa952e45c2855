// The subcommands of synth.
#pragma once

#include "cli/common/command.hpp"

namespace synth {

void add_question_commands(CLI::App& app, Task& task);
void add_certificate_commands(CLI::App& app, Task& task);
void add_bench_commands(CLI::App& app, Task& task);

/// The whole program.
int run_synth(int argc, const char* const* argv);

}  // namespace synth
