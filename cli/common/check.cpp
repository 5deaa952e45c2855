#include "cli/common/check.hpp"

#include "api/common/report.hpp"
#include "kernel/certificate/subject.hpp"
#include "present/explain.hpp"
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
  command.add_option("--against", request.against, "Refuse it unless it is about this file's game (twice for BDDL)")
      ->type_name("FILE")
      ->allow_extra_args(false);
  command.add_flag("--json", request.json, "Print one JSON object");
}

int with_checked(const CheckRequest& request, const std::function<std::string(const Findings&)>& use) {
  std::string text;
  const auto work = [&] {
    announce("reading the certificate");
    Certificate certificate = load_certificate(request.file);
    std::vector<SourceFile> files;
    for (const std::string& name : request.against) files.push_back({name, read_text(name)});
    for (const Certificate& part : files.empty() ? std::vector<Certificate>() : joined({certificate}, certificate.also))
      require_about(part.question, files);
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
    const Certificate& certificate = findings.certificate.value();
    std::string text = findings_text(findings, seconds, false) + subject_text(certificate.question);
    Json json = findings_json(findings, certificate.question, seconds);
    json.update({{"proves", headline(certificate)}, {"about", subject_json(certificate.question)}});
    for (const Certificate& more : certificate.also) {
      text += "\nAlso checked: " + headline(more) + '\n' + subject_text(more.question);
      json["also"].push_back(verdict_json(more.claim, more.question));
      json["also"].back().update({{"proves", headline(more)}, {"about", subject_json(more.question)}});
    }
    if (!request.json) return text;
    return dump(json) + '\n';
  });
}

}  // namespace synth
