// The subcommands that take a certificate. Each checks it in full first.
#include "cli/commands.hpp"
#include "cli/common/check.hpp"
#include "export/lean/export.hpp"
#include "present/explain.hpp"
#include "present/play.hpp"
#include "synth/ask.hpp"

namespace synth {
namespace {

struct ShowRequest : CheckRequest {
  std::string svg;
  std::string lean;
  std::string dot;
  std::string as;
  bool bare = false;
};

int show_file(const ShowRequest& request) {
  require_writable({request.svg, request.lean, request.dot}, {request.file});
  return with_checked(request, [&](const Findings& findings) {
    const Certificate& certificate = findings.certificate.value();
    announce("writing the strategy");
    const View view{request.bare,
                    request.as.empty() ? std::nullopt : std::optional(certificate.question->side_named(request.as))};
    const auto every_angle = [] {
      const Findings all = ask(triangle_for_every_angle(), {});
      if (!all.certificate) throw Stopped(all.reason, all.detail);
      return *all.certificate;
    };
    if (!request.lean.empty()) write_text(request.lean, lean_file(certificate, every_angle));
    if (!request.svg.empty()) write_text(request.svg, strategy_svg(certificate, view));
    if (!request.dot.empty()) write_text(request.dot, strategy_dot(certificate, view));
    std::string text = request.bare ? "" : headline(certificate) + '\n';
    if (request.lean.empty() && request.svg.empty() && request.dot.empty())
      text += strategy_text(certificate, Detail::kFull, use_colour(), view);
    for (const std::string& path : {request.svg, request.lean, request.dot}) {
      if (!path.empty()) text += "Wrote " + printable(path) + ".\n";
    }
    return text;
  });
}

int play_file(const ShowRequest& request) {
  Certificate certificate;
  const int code = with_checked(request, [&](const Findings& findings) {
    certificate = findings.certificate.value();
    return "";
  });
  if (code == 0)
    play_match(*make_match(certificate, request.as, use_colour()), certificate.question, std::cin, std::cout);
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
  show.add_option("--side", request->as, "Only this player's strategy")->type_name("PLAYER");
  show.add_flag("--bare", request->bare, "Leave out the prose");
  CLI::App& play = add("play", "Play against a certificate's strategy", "--as amy", play_file);
  play.add_option("--as", request->as, "Your player, where the certificate holds both strategies")->type_name("PLAYER");
}

}  // namespace synth
