// The subcommands that take a certificate. Each checks it in full first.
#include "cli/command.hpp"
#include "lean/export.hpp"
#include "explain/play.hpp"
#include "cli/report.hpp"
#include "explain/explain.hpp"

namespace synth {
namespace {

struct CertificateRequest {
  std::string file;
  Limits limits;
  CheckOptions options;
  bool json = false;
  std::string svg;
  std::string lean;
  std::string as;
};

/// Checks the file, and then calls `use`.
int with_checked(const CertificateRequest& request, const std::function<void(const Findings&, double seconds)>& use) {
  Findings findings;
  const auto work = [&] {
    announce("reading the certificate");
    Certificate certificate = load_certificate(request.file);
    announce("checking the proof");
    findings = {.validation = check_certificate(certificate, request.options)};
    findings.certificate = std::move(certificate);
  };
  return supervise(request.limits, work, [&](const Stopped& stop, double seconds) {
    if (stop.reason != Reason::kNone) return report_stop(stop, seconds, request.json);
    use(findings, seconds);
    return 0;
  });
}

int check_file(const CertificateRequest& request) {
  return with_checked(request, [&](const Findings& findings, double seconds) {
    if (!request.json) {
      std::cout << findings_text(findings, seconds, false);
      return;
    }
    Json json = findings_json(findings, findings.certificate.value().question, seconds);
    json["proves"] = headline(findings.certificate.value());
    std::cout << dump(json) << '\n';
  });
}

int show_file(const CertificateRequest& request) {
  require_writable({request.svg, request.lean}, {request.file});
  return with_checked(request, [&](const Findings& findings, double /*seconds*/) {
    const Certificate& certificate = findings.certificate.value();
    if (!request.lean.empty()) write_text(request.lean, lean_file(certificate));
    if (!request.svg.empty()) write_text(request.svg, strategy_svg(certificate));
    std::cout << headline(certificate) << '\n';
    if (request.lean.empty() && request.svg.empty())
      std::cout << strategy_text(certificate, Detail::kFull, use_colour());
    for (const std::string& path : {request.svg, request.lean}) {
      if (!path.empty()) std::cout << "Wrote " << printable(path) << ".\n";
    }
  });
}

int play_file(const CertificateRequest& request) {
  Certificate certificate;
  const int code = with_checked(
      request, [&](const Findings& findings, double /*seconds*/) { certificate = findings.certificate.value(); });
  if (code == 0)
    play_match(*make_match(certificate, request.as, use_colour()), certificate.question, std::cin, std::cout);
  return code;
}

}  // namespace

void add_certificate_commands(CLI::App& app, Action& action) {
  const auto request = std::make_shared<CertificateRequest>();
  const auto add = [&](const std::string& name, const std::string& help, const std::string& example,
                       int (*run)(const CertificateRequest&)) -> CLI::App& {
    CLI::App& command = *app.add_subcommand(name, help);
    command.add_option("CERT", request->file, "A certificate, as --cert saves it")->type_name("")->required();
    command.footer("Example:\n  synth " + name + " stones.json " + example);
    add_limits(command, request->limits);
    add_threads(command, request->options.threads);
    command.callback([&action, request, run] { action = [request, run] { return run(*request); }; });
    return command;
  };
  CLI::App& check = add("check", "Check a certificate, without a solver", "--json", check_file);
  add_count(check, "--playouts", request->options.playouts,
            "Plays on the literal rules, for each proof (default: up to 100)");
  check.add_flag("--json", request->json, "Print one JSON object");
  CLI::App& show =
      add("show", "Explain a certificate's strategy, draw it, or take it into Lean", "--svg stones.svg", show_file);
  show.add_option("--svg", request->svg, "Draw the strategy")->type_name("FILE");
  show.add_option("--lean", request->lean, "Write a Lean 4 file that proves the claim")->type_name("FILE");
  CLI::App& play = add("play", "Play against a certificate's strategy", "--as amy", play_file);
  play.add_option("--as", request->as, "Your player, where the certificate holds both strategies")->type_name("PLAYER");
}

}  // namespace synth
