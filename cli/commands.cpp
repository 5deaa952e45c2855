#include "cli/commands.hpp"

#include <fmt/format.h>

#include "cli/common/programs.hpp"
#include "solvers/sat.hpp"

namespace synth {
namespace {

constexpr const char* kExamples = R"(Examples:
  synth game examples/nim.game --set a=7
  synth imo2018 --board 8 --k 16
  synth imo2018 --board 20 --max --cert stones.json
  synth angel --p 2 --rounds 10
  synth imo2026 --theta 180/7
  synth check stones.json

Exit codes: 0 decided and checked, 1 a certificate is refused, 2 bad input, 3 unknown.
Each command has its own --help.)";

}  // namespace

void add_dispatch_flags(CLI::App& command, Dispatch& dispatch, const std::string& jobs_help) {
  add_count(command, "--jobs", dispatch.jobs, jobs_help, 1, kMostCount);
  add_choice(command, "--backend", dispatch.engine, "local|parallel|slurm", "Where the jobs go (default local)");
  command.add_option("--backend-arg", dispatch.arguments, "A word to pass on to GNU parallel or sbatch")
      ->type_name("ARG")
      ->allow_extra_args(false);
}

int run_synth(int argc, const char* const* argv) {
  CLI::App app("Decides who wins a two-player game, and hands back a strategy that anyone can check.", "synth");
  app.footer(kExamples);
  app.set_version_flag("--version", [] {
    return fmt::format("synth {}\nCaDiCaL {}\nZ3 {}", SYNTH_VERSION, cadical_version(), z3_version());
  });
  app.require_subcommand(0, 1);
  Task task = [&]() -> int { throw InputError("a command is needed\n\n" + app.help()); };
  add_question_commands(app, task);
  add_certificate_commands(app, task);
  add_bench_commands(app, task);
  return run_command_line(app, task, argc, argv);
}

}  // namespace synth
