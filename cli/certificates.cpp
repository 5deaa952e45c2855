// The subcommands that take a certificate. Each checks it in full first.
#include "api/served_play.hpp"
#include "api/show.hpp"
#include "cli/commands.hpp"
#include "cli/common/check.hpp"
#include "cli/web/server.hpp"
#include "export/lean/export.hpp"
#include "present/explain.hpp"
#include "present/page/page.hpp"
#include "present/play.hpp"
#include "referees/positions.hpp"

namespace synth {
namespace {

struct ShowRequest : CheckRequest {
  std::string svg;
  std::string lean;
  std::string dot;
  std::string html;
  std::string c;
  Options view;
  std::optional<std::string> as;
  std::vector<std::string> settings;
  bool web = false;
  int port = 0;
};

int show_file(const ShowRequest& request) {
  require_writable({request.svg, request.lean, request.dot, request.html, request.c}, {request.file});
  return with_checked(request, [&](const Findings& findings) {
    const Certificate& certificate = findings.certificate.value();
    if (request.lean.empty() && request.svg.empty() && request.dot.empty() && request.html.empty() && request.c.empty())
      return shown(certificate, Form::kText, request.view, use_colour());
    std::string text = request.view.bare ? "" : headline(part_for(certificate, request.view.side)) + '\n';
    for (const auto& [path, form] : {std::pair(request.lean, Form::kLean),
                                     {request.svg, Form::kSvg},
                                     {request.dot, Form::kDot},
                                     {request.html, Form::kHtml},
                                     {request.c, Form::kC}}) {
      if (path.empty()) continue;
      const std::string content = shown(certificate, form, request.view);
      write_text(path, content);
      text += "Wrote " + printable(path) + ".\n" + (form == Form::kLean ? lean_notes(content) : "");
    }
    return text;
  });
}

/// Until a signal ends the process, which has nothing to save.
void serve_page(const Certificate& certificate, std::string page, const ShowRequest& request) {
  ServedPlay play(
      certificate,
      {.seconds = request.limits.seconds, .megabytes = request.limits.megabytes, .threads = request.options.threads});
  const Site site{std::move(page),
                  {{"/view", [&](const std::string& body) { return play.view(body); }},
                   {"/judge", [&](const std::string& body) { return play.judge(body); }}}};
  serve(site, request.port, [](const std::string& url) {
    std::cout << url << '\n' << std::flush;
    std::cerr << "synth: open that URL in a browser. Ctrl-C stops the server.\n";
  });
}

int play_file(const ShowRequest& request) {
  Certificate certificate;
  std::string page;
  const int code = with_checked(request, [&](const Findings& findings) {
    certificate = part_for(findings.certificate.value(), request.as, true);
    View view;
    if (request.as) view.side = other(side_named(*certificate.question, *request.as));
    if (request.web) page = strategy_page(certificate, view, PageKind::kServed);
    return "";
  });
  if (code != 0) return code;
  if (request.web) {
    serve_page(certificate, std::move(page), request);
  } else {
    play_match(*make_match(certificate, request.as.value_or(""), use_colour(), request.settings), certificate.question,
               std::cin, std::cout);
  }
  return 0;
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
  show.add_flag("--native", request->view.native,
                "Let Lean use native_decide: far faster, but it trusts Lean's compiler")
      ->needs("--lean");
  show.add_option("--dot", request->dot, "Write the top of the strategy as a tree, for Graphviz")->type_name("FILE");
  show.add_option("--html", request->html, "Write a page on which to play against the strategy")->type_name("FILE");
  show.add_option("--c", request->c, "Write the strategy as a controller in C99")->type_name("FILE");
  add_text(show, "--side", request->view.side, "PLAYER", "Only this player's strategy");
  show.add_flag("--bare", request->view.bare, "Leave out the prose");
  CLI::App& play = add("play", "Play against a certificate's strategy", "--as amy", play_file);
  add_text(play, "--as", request->as, "PLAYER", "Your player, where the certificate holds both strategies");
  CLI::Option* web =
      play.add_flag("--web", request->web, "Play in a browser: serve a page to this machine, and print its URL");
  play.add_option("--set", request->settings, "The value of an open parameter, as n=12")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false)
      ->excludes(web);
  constexpr Count kLastPort = 65535;
  add_count(play, "--port", request->port, "For --web (default: any that is free)", 0, kLastPort)->needs(web);
}

}  // namespace synth
