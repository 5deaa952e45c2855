// The subcommands that ask a question, and the flags that all games share.
#include <fmt/format.h>

#include <cmath>
#include <mutex>

#include "api/common/report.hpp"
#include "api/long_run.hpp"
#include "api/saving.hpp"
#include "base/stats.hpp"
#include "cli/commands.hpp"
#include "cli/game_flags.hpp"
#include "cli/table.hpp"
#include "jobs/verdict_reader.hpp"
#include "kernel/games/compiled.hpp"
#include "synth/ask.hpp"
#include "synth/checkpoint_folder.hpp"
#include "synth/emit.hpp"
#include "synth/specialist.hpp"

namespace synth {
namespace {

struct Request : Enquiry {
  Encoding encoding = Encoding::kJson;
  LongRunFlags long_run;
  std::optional<std::string> csv;
  Limits limits;
  std::optional<std::string> certificate;
  std::optional<std::string> emit;
  std::optional<std::string> side;
  bool json = false;
  bool stats = false;
  bool sat_exit_codes = false;
  std::shared_ptr<GameFlags> game;
  const GameRow* row = nullptr;
};

CLI::Option* add_text(CLI::App& command, const std::string& name, std::optional<std::string>& target,
                      const std::string& type, const std::string& help) {
  return command.add_option_function<std::string>(
                    name, [&target](const std::string& text) { target = text; }, help)
      ->type_name(type);
}

void add_shared_flags(CLI::App& command, Request& request) {
  Settings& settings = request.settings;
  add_choice<Method>(command, "--method", settings.method, {"auto", "qbf", "template", "search", "attractor"},
                     "How to decide (default auto)");
  add_choice<Backend>(command, "--solver", settings.solver, {"cadical", "z3"},
                      "The back end (default: cadical, and z3 for the triangle)");
  add_text(command, "--cert", request.certificate, "FILE", "Save the certificate");
  add_choice<Encoding>(command, "--cert-format", request.encoding, {"json", "packed"},
                       "JSON (the default), or packed into few bytes");
  request.long_run.add_to(command);
  add_text(command, "--emit", request.emit, "FILE",
           "Write the instance (.qdimacs, .qcir, .cnf or .smt2), and solve nothing")
      ->excludes("--cert");
  add_text(command, "--side", request.side, "PLAYER", "With --emit and --method template: whose template")
      ->needs("--emit");
  command
      .add_option_function<std::string>(
          "--after", [&request](const std::string& move) { request.after.push_back(move); },
          "Play this move first. It may be repeated")
      ->type_name("MOVE")
      ->trigger_on_parse();
  command.add_flag("--winner", request.winner, "Name the winner, or say that it is a draw")->excludes("--emit");
  command.add_flag("--moves", request.moves, "List every move with which the player to move wins")->excludes("--emit");
  add_text(command, "--csv", request.csv, "FILE", "Save the table that ranges such as 3..8 give")->excludes("--emit");
  add_limits(command, request.limits);
  add_threads(command, settings.check.threads);
  add_count(command, "--seed", settings.check.seed, "For the solvers and the playouts (default 0)", 0,
            std::numeric_limits<Count>::max());
  command.add_flag("--json", request.json, "Print one JSON object");
  command.add_flag("--stats", request.stats,
                   "Add the positions, lemmas and solver calls, and the seconds of each phase");
  command.add_flag("--sat-exit-codes", request.sat_exit_codes, "Exit 10 for true, 20 for false and 0 for unknown");
}

/// Where only one side has a template, it need not be named.
Side template_side(const Request& request, const Question& question) {
  if (request.side) return question->side_named(*request.side);
  const auto* game = question.as<ArenaGame>();
  const auto has = [&](Side side) {
    return game != nullptr && game->bound && !specialist_of(*game).templates(side, *game->bound).empty();
  };
  if (has(Side::kHero) && has(Side::kFoe)) {
    throw InputError(fmt::format("say whose template to write: --side {} or --side {}",
                                 lower_case(game->player(Side::kHero)), lower_case(game->player(Side::kFoe))));
  }
  return winner_if(has(Side::kHero));
}

int emit_instance(const Request& request) {
  const Path path = request.emit.value();
  const auto format = format_named(path.extension().string());
  if (!format)
    throw InputError("--emit takes a file that ends in .qdimacs, .qcir, .cnf or .smt2, not " + quote(path.string()));
  if (request.side && request.settings.method != Method::kTemplate) throw InputError("--side needs --method template");
  require_writable({path}, request.game->files());
  Sizes sizes;
  const auto work = [&] {
    const Question question = question_after(request.game->entries()[0].question(), request.after);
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

/// Returns the error, if there is one. A run that has used up its time gets a little more, so that its bounds are kept.
std::optional<std::string> save_as_asked(const Request& request, Findings& findings, bool decided, double seconds) {
  constexpr double kLeastGrace = 2;
  const double limit = request.limits.seconds;
  if (!request.certificate || !findings.certificate) return std::nullopt;
  try {
    save_findings(*request.certificate, findings,
                  {decided, request.encoding, request.settings.check,
                   limit == 0 ? 0 : std::max({limit - seconds, limit / 4, kLeastGrace})});
    return std::nullopt;
  } catch (const InputError& error) {
    return error.what();
  }
}

Json stats_json(const Findings& findings, double reading, double seconds) {
  Count lemmas = 0;
  for (const auto& proof : findings.certificate ? findings.certificate->proofs : Proofs())
    lemmas += proof->lemmas.size();
  const auto rounded = [](double time) { return std::round(std::max(0.0, time) * 1000) / 1000; };
  const Stats& work = stats();
  return {{"positions", work.positions.load()},
          {"lemmas", lemmas},
          {"solver_calls", work.solver_calls.load()},
          {"seconds",
           {{"read", rounded(reading)},
            {"solve", rounded(seconds - reading - work.checking)},
            {"check", rounded(work.checking - work.playing)},
            {"playouts", rounded(work.playing)}}}};
}

/// Where a limit has struck a question that can also be asked for its best bound.
std::string advice_on_bounds(const Request& request, const Bulletin& reply) {
  const Reason reason = reply.findings.reason;
  const auto* game = reply.question ? reply.question->as<RefereedGame>() : nullptr;
  if ((reason != Reason::kTimeout && reason != Reason::kMemory) || game == nullptr || !game->bound) return "";
  if (request.winner || request.moves || !request.after.empty()) return "";
  if (const auto* compiled = reply.question->as<CompiledGame>();
      compiled != nullptr && (!compiled->rules().finite() || request.settings.method == Method::kAttractor))
    return "";
  for (const Option& option : request.row->options) {
    if (option.key == "max" || option.key == "shortest")
      return fmt::format("With --{}, each bound is kept as soon as it is proved.\n", option.key);
  }
  return "";
}

/// The answer goes out first. The strategy follows, if it can be put into words in the time that is left, and then
/// `finish` runs, which gives the exit code.
int print_for_people(const Request& request, const Bulletin& reply, double seconds, const Task& finish) {
  constexpr double kLeastForWords = 0.3;
  constexpr double kMostForWords = 10;
  const Findings& findings = reply.findings;
  if (!findings.certificate || !reply.remarks.empty() || findings.reason == Reason::kInterrupted) {
    std::cout << reply_text(reply, seconds) << advice_on_bounds(request, reply);
    return finish();
  }
  std::cout << verdict_text(findings, seconds) << std::flush;
  const double limit = request.limits.seconds;
  const double left = limit == 0 ? kMostForWords : limit - seconds - Budget::current()->elapsed();
  std::string words;
  return supervise(
      {std::clamp(left, kLeastForWords, kMostForWords), request.limits.megabytes},
      [&] { words = brief_strategy(findings); },
      [&](const Stopped& stop, double /*seconds*/) {
        std::cout << (stop.reason == Reason::kNone
                          ? words
                          : "The strategy was not put into words within the limits: synth show does that.\n")
                  << provenance_text(findings, seconds);
        return finish();
      });
}

/// Saves and prints, and returns the exit code.
int conclude_question(const Request& request, Bulletin& reply, double seconds) {
  Findings& findings = reply.findings;
  const std::optional<bool> answer = reply.complete ? reply.answer() : std::nullopt;
  const std::optional<std::string> error = save_as_asked(request, findings, answer.has_value(), seconds);
  for (const std::string& warning : warnings_of(findings, reply.question))
    std::cerr << "synth: warning: " << warning << '\n';
  if (const auto warning = CheckpointFolder::first_warning()) findings.warnings.push_back(*warning);
  Json json = reply_json(reply, request, seconds);
  if (error) json["error"] = *error;
  if (request.stats) json["stats"] = stats_json(findings, reply.reading_seconds, seconds);
  const Task finish = [&] {
    if (request.json) std::cout << dump(json) << '\n';
    if (request.stats && !request.json) std::cout << "Statistics: " << dump(json["stats"]) << '\n';
    if (error) {
      std::cerr << "synth: " << *error << '\n';
      return kExitBadInput;
    }
    if (answer) return request.sat_exit_codes ? (*answer ? kExitTrue : kExitFalse) : 0;
    return request.sat_exit_codes && findings.reason != Reason::kInterrupted ? 0 : unknown_exit_code();
  };
  return request.json ? finish() : print_for_people(request, reply, seconds, finish);
}

int answer_question(const Request& request) {
  if (request.certificate == "") throw InputError("--cert needs the name of a file");
  require_writable({request.certificate.value_or("")}, request.game->files());
  std::mutex mutex;
  auto& reply = never_freed<Bulletin>();
  Enquiry enquiry = static_cast<const Enquiry&>(request);
  enquiry.certified = request.certificate.has_value();
  enquiry.prepare = [&](const Question& question, Settings& settings) {
    if (request.long_run.folder) finite_game(question, "--checkpoint needs");
    settings.long_run = request.long_run.open(question, request.after, settings, request.limits);
  };
  const auto work = [&] {
    enquire(request.game->entries()[0], enquiry, [&](const Bulletin& latest) {
      const std::scoped_lock lock(mutex);
      reply = latest;
    });
  };
  return supervise(request.limits, work, [&](const Stopped& stop, double seconds) {
    const std::scoped_lock lock(mutex);
    reply.complete = reply.complete || (reply.answer() && !request.winner && !request.moves);
    reply.stop(stop);
    return conclude_question(request, reply, seconds);
  });
}

int run_request(const Request& request) {
  const auto& [folder, dispatch] = request.long_run;
  if ((request.emit || request.game->has_ranges() || request.csv) &&
      (folder || dispatch.jobs || dispatch.engine != Engine::kLocal))
    throw InputError("--checkpoint, --backend and --jobs are for solving one question, not for a table or --emit");
  if (!request.game->has_ranges() && !request.csv)
    return request.emit ? emit_instance(request) : answer_question(request);
  if (request.emit || request.certificate || request.sat_exit_codes || request.stats)
    throw InputError(
        "--cert, --emit, --stats and --sat-exit-codes are for one question, not a table: to write a family, use synth "
        "bench generate --question");
  require_writable({request.csv.value_or("")}, request.game->files());
  return answer_table(request.game->entries(), request, request.limits, request.json, request.csv.value_or(""));
}

}  // namespace

void add_question_commands(CLI::App& app, Task& task) {
  for (const GameRow& row : game_table()) {
    CLI::App& command = *app.add_subcommand(std::string(row.name), std::string(row.help));
    const auto request = std::make_shared<Request>();
    request->game = std::make_shared<GameFlags>(row, command);
    request->row = &row;
    add_shared_flags(command, *request);
    command.callback([&task, request] { task = [request] { return run_request(*request); }; });
  }
}

}  // namespace synth
