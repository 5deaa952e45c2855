#include "cli/commands.hpp"

#include <fmt/format.h>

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
