// The subcommands that ask a question: each game's own flags, and those that all share.
#include <fmt/format.h>

#include <mutex>

#include "cli/command.hpp"
#include "cli/report.hpp"
#include "games/positional/reader.hpp"
#include "synth/describe.hpp"
#include "synth/emit.hpp"

namespace synth {
namespace {

struct Request {
  Settings settings;
  Limits limits;
  std::optional<std::string> certificate;
  std::optional<std::string> emit;
  std::optional<std::string> side;
  bool json = false;
  bool sat_exit_codes = false;
  /// The game's file, if it has one.
  Path input;
  /// Builds the question from the game's flags. It may read a large file.
  std::function<Question()> question;
};

CLI::Option* add_text(CLI::App& command, const std::string& name, std::optional<std::string>& target,
                      const std::string& type, const std::string& help) {
  return command.add_option_function<std::string>(
                    name, [&target](const std::string& text) { target = text; }, help)
      ->type_name(type);
}

void require_one_of(bool first, bool second, std::string_view names) {
  if (first == second) throw InputError(fmt::format("give {}{}", names, first ? ", not both" : ""));
}

std::function<Question()> stones_flags(CLI::App& command) {
  struct Flags {
    std::optional<std::string> board, graph;
    std::optional<Count> k, fuel;
    bool max = false;
    std::vector<std::string> red, blue;
  };
  const auto flags = std::make_shared<Flags>();
  add_text(command, "--board", flags->board, "N|WxH", "A board, up to 128x128");
  add_text(command, "--graph", flags->graph, "FILE", "A graph, as DIMACS or an edge list");
  add_count(command, "--k", flags->k, "Can Amy ensure so many red stones?");
  command.add_flag("--max", flags->max, "Find the greatest K");
  add_count(command, "--fuel", flags->fuel, "The rounds left (default: no limit)");
  command.add_option("--red", flags->red, "A stone of Amy's before play; on a graph, a vertex")->type_name("X,Y");
  command.add_option("--blue", flags->blue, "A stone of Ben's before play")->type_name("X,Y");
  command.footer("Examples:\n  synth imo2018 --board 8 --k 16\n  synth imo2018 --board 4x6 --max --red 0,0 --blue 1,1");
  return [flags] {
    require_one_of(flags->board.has_value(), flags->graph.has_value(), "--board or --graph");
    require_one_of(flags->k.has_value(), flags->max, "--k or --max");
    Stones game = flags->board ? stones_on(parse_board(*flags->board))
                               : stones_on(parse_graph(read_text(flags->graph.value()), flags->graph.value()));
    game.bound = flags->k;
    game.fuel = flags->fuel;
    place_stones(game, flags->red, flags->blue);
    return game;
  };
}

std::function<Question()> angel_flags(CLI::App& command) {
  struct Flags {
    Angel game;
    bool max = false;
    std::vector<std::string> burned;
  };
  const auto flags = std::make_shared<Flags>();
  add_count(command, "--p", flags->game.power, "The Angel's power", 0, kMostPower)->required();
  add_count(command, "--rounds", flags->game.bound, "Does she survive so many rounds?");
  command.add_flag("--max", flags->max, "Find the most rounds");
  add_count(command, "--burns", flags->game.burns, "The Devil's squares in each round (default 1)");
  add_count(command, "--box", flags->game.box, "She must stay within this of the origin");
  command.add_option("--burned", flags->burned, "A square that is burned before play")->type_name("X,Y");
  command.footer("Examples:\n  synth angel --p 2 --rounds 10\n  synth angel --p 1 --box 1 --burned -1,0 --max");
  return [flags] {
    require_one_of(flags->game.bound.has_value(), flags->max, "--rounds or --max");
    for (const std::string& square : flags->burned) flags->game.burned.insert(parse_point(square));
    return flags->game;
  };
}

std::function<Question()> triangle_flags(CLI::App& command) {
  struct Flags {
    std::optional<std::string> theta, start;
    std::optional<Count> cuts;
    bool all_theta = false;
  };
  const auto flags = std::make_shared<Flags>();
  add_text(command, "--theta", flags->theta, "ANGLE", "Mulan's angle, as 36, 37.5 or 180/7");
  command.add_flag("--all-theta", flags->all_theta, "Find every angle that she wins within --cuts");
  add_count(command, "--cuts", flags->cuts, "The most cuts that she may make (default: no limit)");
  add_text(command, "--triangle", flags->start, "A,B,C", "The first triangle (default: Shan-Yu chooses)");
  command.footer(
      "Examples:\n  synth imo2026 --theta 180/7\n  synth imo2026 --theta 50 --triangle 150,20,10\n  synth imo2026 "
      "--all-theta --cuts 3");
  return [flags] {
    require_one_of(flags->theta.has_value(), flags->all_theta, "--theta or --all-theta");
    if (flags->all_theta && (!flags->cuts || flags->start))
      throw InputError("--all-theta needs --cuts, and takes no --triangle");
    Triangle game{.cuts = flags->cuts};
    if (flags->theta) game.theta = parse_angle(*flags->theta);
    if (flags->start) game.start = parse_triangle(*flags->start);
    return game;
  };
}

std::function<Question()> positional_flags(CLI::App& command) {
  struct Flags {
    std::string file;
    Colour hero = Colour::kBlack;
    bool shortest = false;
  };
  const auto flags = std::make_shared<Flags>();
  command.add_option("FILE", flags->file, "A .pg file")->type_name("")->required();
  command.add_flag("--shortest", flags->shortest, "Find the fewest stones, of both sides, that a win takes");
  add_choice<Colour>(command, "--for", flags->hero, {"black", "white"}, "Whose win to ask about (default black)");
  command.footer(
      "Examples:\n  synth game examples/tic-tac-toe.pg --for white\n  synth game examples/hex.pg --shortest");
  return [flags] {
    Positional game{std::make_shared<const PositionalRules>(parse_positional(read_text(flags->file), flags->file)),
                    flags->hero};
    if (!flags->shortest) game.bound = game.last_bound();
    return game;
  };
}

void add_shared_flags(CLI::App& command, Request& request) {
  Settings& settings = request.settings;
  add_choice<Method>(command, "--method", settings.method, {"auto", "qbf", "template", "search"},
                     "How to decide (default auto)");
  add_choice<Backend>(command, "--solver", settings.solver, {"cadical", "z3"},
                      "The back end (default: cadical, and z3 for the triangle)");
  add_text(command, "--cert", request.certificate, "FILE", "Save the certificate");
  add_text(command, "--emit", request.emit, "FILE",
           "Write the instance (.qdimacs, .qcir, .cnf or .smt2), and solve nothing")
      ->excludes("--cert");
  add_text(command, "--side", request.side, "PLAYER", "With --emit and --method template: whose template")
      ->needs("--emit");
  add_limits(command, request.limits);
  add_threads(command, settings.check.threads);
  add_count(command, "--seed", settings.check.seed, "For the solvers and the playouts (default 0)", 0,
            std::numeric_limits<Count>::max());
  command.add_flag("--json", request.json, "Print one JSON object");
  command.add_flag("--sat-exit-codes", request.sat_exit_codes, "Exit 10 for true, 20 for false and 0 for unknown");
}

/// Where only one side has a template, it need not be named.
Side template_side(const Request& request, const Question& question) {
  if (request.side) return side_named(question, *request.side);
  if (std::holds_alternative<Stones>(question))
    throw InputError("say whose template to write: --side amy or --side ben");
  return winner_if(std::holds_alternative<Angel>(question));
}

int emit_instance(const Request& request) {
  const Path path = request.emit.value();
  const auto format = format_named(path.extension().string());
  if (!format)
    throw InputError("--emit takes a file that ends in .qdimacs, .qcir, .cnf or .smt2, not " + quote(path.string()));
  if (request.side && request.settings.method != Method::kTemplate) throw InputError("--side needs --method template");
  require_writable({path}, {request.input});
  Sizes sizes;
  const auto work = [&] {
    const Question question = request.question();
    announce("writing the instance");
    const bool of_template = request.settings.method == Method::kTemplate;
    sizes = emit_file(path, question,
                      {*format, of_template ? std::optional(template_side(request, question)) : std::nullopt});
  };
  return supervise(request.limits, work, [&](const Stopped& stop, double seconds) {
    if (stop.reason != Reason::kNone) return report_stop(stop, seconds, request.json);
    Json json = {{"file", path.string()}, {"format", extension_of(*format)}};
    std::string text = "Wrote " + printable(path.string());
    for (const auto& [name, size] : sizes) {
      json[name] = size;
      text += fmt::format("{} {} {}", name == sizes[0].first ? ":" : ",", size, name);
    }
    std::cout << (request.json ? dump(json) : text + ".") << '\n';
    return 0;
  });
}

int answer_question(const Request& request) {
  constexpr int kExitTrue = 10;
  constexpr int kExitFalse = 20;
  if (request.certificate == "") throw InputError("--cert needs the name of a file");
  require_writable({request.certificate.value_or("")}, {request.input});
  std::mutex mutex;
  std::optional<Question> question;
  Findings findings;
  const Publish keep = [&](const Findings& latest) {
    const std::scoped_lock lock(mutex);
    findings = latest;
  };
  const auto work = [&] {
    announce("reading the game");
    const Question asked = request.question();
    {
      const std::scoped_lock lock(mutex);
      question = asked;
    }
    keep(ask(asked, request.settings, keep));
  };
  return supervise(request.limits, work, [&](const Stopped& stop, double seconds) {
    const std::scoped_lock lock(mutex);
    const std::optional<bool> answer = findings.verdict().answer;
    if (!answer && stop.reason != Reason::kNone) {
      findings.reason = stop.reason;
      findings.detail = stop.what();
    }
    if (request.certificate && findings.certificate) save_certificate(*request.certificate, *findings.certificate);
    std::cout << (request.json ? dump(findings_json(findings, question, seconds)) + "\n"
                               : findings_text(findings, seconds, findings.reason != Reason::kInterrupted));
    if (answer) return request.sat_exit_codes ? (*answer ? kExitTrue : kExitFalse) : 0;
    return request.sat_exit_codes && findings.reason != Reason::kInterrupted ? 0 : unknown_exit_code();
  });
}

}  // namespace

void add_question_commands(CLI::App& app, Action& action) {
  const auto add = [&](std::string_view name, const std::string& help, const auto& game_flags) {
    CLI::App& command = *app.add_subcommand(std::string(name), help);
    const auto request = std::make_shared<Request>();
    request->question = game_flags(command);
    add_shared_flags(command, *request);
    command.callback([&action, &command, request] {
      for (const char* flag : {"FILE", "--graph"}) {
        if (const CLI::Option* file = command.get_option_no_throw(flag); file != nullptr && file->count() > 0)
          request->input = file->results().front();
      }
      action = [request] { return request->emit ? emit_instance(*request) : answer_question(*request); };
    });
  };
  add(Stones::kName, "The stones game of IMO 2018, problem 4", stones_flags);
  add(Angel::kName, "Conway's Angel, for a number of rounds", angel_flags);
  add(Triangle::kName, "The triangle game of IMO 2026, problem 4", triangle_flags);
  add(Positional::kName, "A positional game from a file", positional_flags);
}

}  // namespace synth
