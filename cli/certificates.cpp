// The subcommands that take a certificate. Each checks it in full first.
#include "api/show.hpp"
#include "cli/commands.hpp"
#include "cli/common/check.hpp"
#include "present/explain.hpp"
#include "present/play.hpp"

namespace synth {
namespace {

struct ShowRequest : CheckRequest {
  std::string svg;
  std::string lean;
  std::string dot;
  Options view;
  std::optional<std::string> as;
};

int show_file(const ShowRequest& request) {
  require_writable({request.svg, request.lean, request.dot}, {request.file});
  return with_checked(request, [&](const Findings& findings) {
    const Certificate& certificate = findings.certificate.value();
    if (request.lean.empty() && request.svg.empty() && request.dot.empty())
      return shown(certificate, Form::kText, request.view, use_colour());
    std::string text = request.view.bare ? "" : headline(part_for(certificate, request.view.side)) + '\n';
    for (const auto& [path, form] :
         {std::pair(request.lean, Form::kLean), {request.svg, Form::kSvg}, {request.dot, Form::kDot}}) {
      if (path.empty()) continue;
      write_text(path, shown(certificate, form, request.view));
      text += "Wrote " + printable(path) + ".\n";
    }
    return text;
  });
}

int play_file(const ShowRequest& request) {
  Certificate certificate;
  const int code = with_checked(request, [&](const Findings& findings) {
    certificate = part_for(findings.certificate.value(), request.as, true);
    return "";
  });
  if (code == 0)
    play_match(*make_match(certificate, request.as.value_or(""), use_colour()), certificate.question, std::cin,
               std::cout);
  return code;
}

}  // namespace

void add_certificate_commands(CLI::App& app, Task& task) {
  const auto request = std::make_shared<ShowRequest>();
  const auto add = [&](const std::string& name, const std::string& help, const std::string& example,
                       const std::function<int(const ShowRequest&)>& run) -> CLI::App& {
    CLI::App& command = *app.add_subcommand(name, help);
    add_certificate_flags(command, *request);
    command.footer("Example:\n  synth " + name + " stones.json " + example);
    command.callback([&task, request, run] { task = [request, run] { return run(*request); }; });
    return command;
  };
  add_check_flags(add("check", "Check a certificate, without a solver", "--json", check_file), *request);
  CLI::App& show =
      add("show", "Explain a certificate's strategy, draw it, or take it into Lean", "--svg stones.svg", show_file);
  show.add_option("--svg", request->svg, "Draw the strategy")->type_name("FILE");
  show.add_option("--lean", request->lean, "Write a Lean 4 file that proves the claim")->type_name("FILE");
  show.add_option("--dot", request->dot, "Write the top of the strategy as a tree, for Graphviz")->type_name("FILE");
  add_text(show, "--side", request->view.side, "PLAYER", "Only this player's strategy");
  show.add_flag("--bare", request->view.bare, "Leave out the prose");
  CLI::App& play = add("play", "Play against a certificate's strategy", "--as amy", play_file);
  add_text(play, "--as", request->as, "PLAYER", "Your player, where the certificate holds both strategies");
}

}  // namespace synth
