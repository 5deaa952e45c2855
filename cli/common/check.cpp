#include "cli/common/check.hpp"

#include "cli/common/report.hpp"
#include "explain/explain.hpp"
#include "upgrade/open.hpp"

namespace synth {

void add_certificate_flags(CLI::App& command, CheckRequest& request) {
  command.add_option("CERT", request.file, "A certificate, as --cert saves it")->type_name("")->required();
  add_limits(command, request.limits);
  add_threads(command, request.options.threads);
}

void add_check_flags(CLI::App& command, CheckRequest& request) {
  add_count(command, "--playouts", request.options.playouts,
            "Plays on the literal rules, for each proof (default: up to 100)");
  command.add_flag("--json", request.json, "Print one JSON object");
}

int with_checked(const CheckRequest& request, const std::function<std::string(const Findings&)>& use) {
  std::string text;
  const auto work = [&] {
    announce("reading the certificate");
    Certificate certificate = load_certificate(request.file);
    announce("checking the proof");
    Findings findings{.validation = check_certificate(certificate, request.options)};
    findings.certificate = std::move(certificate);
    text = use(findings);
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
    if (!request.json) return findings_text(findings, seconds, false);
    Json json = findings_json(findings, findings.certificate.value().question, seconds);
    json["proves"] = headline(findings.certificate.value());
    return dump(json) + '\n';
  });
}

}  // namespace synth
