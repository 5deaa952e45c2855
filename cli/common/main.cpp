// synth-check: the checker as a program of its own.
#include "cli/common/check.hpp"

int main(int argc, char** argv) {
  return synth::report_failures(
      [&] {
        CLI::App app("Checks a certificate of synth. This program holds no solver, encoder or engine.", "synth-check");
        app.footer("Exit codes: 0 checked, 1 refused, 2 bad input, 3 stopped by a limit.");
        app.set_version_flag("--version", "synth-check " SYNTH_VERSION);
        synth::CheckRequest request;
        synth::add_certificate_flags(app, request);
        synth::add_check_flags(app, request);
        return synth::run_command_line(app, [&] { return synth::check_file(request); }, argc, argv);
      },
      false);
}
