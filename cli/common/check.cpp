#include "cli/common/check.hpp"

#include "api/common/check.hpp"
#include "cli/common/programs.hpp"
#include "upgrade/open.hpp"

namespace synth {

void add_certificate_flags(CLI::App& command, CheckRequest& request) {
  command.add_option("CERT", request.file, "A certificate, as --cert saves it")->type_name("")->required();
  add_limits(command, request.limits.seconds, request.limits.megabytes);
  add_threads(command, request.options.threads);
}

void add_check_flags(CLI::App& command, CheckRequest& request) {
  add_count(command, "--playouts", request.options.playouts,
            "Plays on the literal rules, for each proof (default: up to 100)");
  command.add_option("--against", request.against, "Refuse it unless it is about this file's game (twice for BDDL)")
      ->type_name("FILE")
      ->allow_extra_args(false);
  command.add_flag("--json", request.json, "Print one JSON object");
}

int with_checked(const CheckRequest& request, const std::function<std::string(const Findings&)>& use) {
  std::string text;
  const auto work = [&] {
    announce("reading the certificate");
    text = use(checked(load_certificate(request.file), request.against, request.options));
  };
  return supervise(request.limits, work, [&](const Stopped& stop, double seconds) {
    if (stop.reason != Reason::kNone) return report_stop(stop, seconds, request.json);
    std::cout << text;
    return 0;
  });
}

int check_file(const CheckRequest& request) {
  return with_checked(request, [&](const Findings& findings) {
    const double seconds = Budget::current()->elapsed();
    return request.json ? dump(check_json(findings, seconds)) + '\n' : check_text(findings, seconds);
  });
}

int run_synth_check(int argc, const char* const* argv) {
  CLI::App app("Checks a certificate of synth. This program holds no solver, encoder or engine.", "synth-check");
  app.footer("Exit codes: 0 checked, 1 refused, 2 bad input, 3 stopped by a limit.");
  app.set_version_flag("--version", "synth-check " SYNTH_VERSION);
  CheckRequest request;
  add_certificate_flags(app, request);
  add_check_flags(app, request);
  return run_command_line(app, [&] { return check_file(request); }, argc, argv);
}

}  // namespace synth
