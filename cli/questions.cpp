// The subcommands that ask a question, and the flags that all games share.
#include <fmt/format.h>

#include <cmath>
#include <mutex>

#include "api/common/report.hpp"
#include "api/instance.hpp"
#include "api/long_run.hpp"
#include "api/saving.hpp"
#include "base/stats.hpp"
#include "cli/commands.hpp"
#include "cli/game_flags.hpp"
#include "cli/table.hpp"
#include "jobs/verdict_reader.hpp"
#include "kernel/games/compiled.hpp"
#include "kernel/sums/question.hpp"
#include "synth/checkpoint_folder.hpp"

namespace synth {
namespace {

struct Request : Enquiry {
  QuestionFlags game;
  std::optional<std::string> csv;
  std::optional<std::string> certificate;
  std::optional<std::string> emit;
  bool json = false;
  bool stats = false;
  bool sat_exit_codes = false;
};

void add_shared_flags(CLI::App& command, Request& request) {
  command.add_option("--method", request.method, "How to decide (default auto)")->type_name(kMethodWords);
  add_text(command, "--solver", request.solver, kSolverWords,
           "The back end (default: cadical, and z3 for the triangle)");
  add_text(command, "--cert", request.certificate, "FILE", "Save the certificate");
  add_choice(command, "--cert-format", request.packed, "json|packed", "JSON (the default), or packed into few bytes");
  add_text(command, "--checkpoint", request.checkpoint, "DIR",
           "Save the search, or a table's entries, here as it goes, and go on from what is there");
  add_dispatch_flags(command, request.dispatch,
                     "So many jobs at a time: a table's entries, or with --checkpoint parts of a search");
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
  command.add_flag("--winner", request.winner, "Name the winner, or say draw, or neither where a draw takes a guess")
      ->excludes("--emit");
  command.add_flag("--moves", request.moves, "List every move with which the player to move wins")->excludes("--emit");
  add_text(command, "--csv", request.csv, "FILE", "Save the table that ranges such as 3..8 give")->excludes("--emit");
  add_limits(command, request.seconds, request.megabytes);
  add_threads(command, request.threads);
  add_count(command, "--seed", request.seed, "For the solvers and the playouts (default 0)", 0,
            std::numeric_limits<Count>::max());
  command.add_flag("--json", request.json, "Print one JSON object");
  command.add_flag("--stats", request.stats,
                   "Add the positions, lemmas and solver calls, and the seconds of each phase");
  command.add_flag("--sat-exit-codes", request.sat_exit_codes, "Exit 10 for true, 20 for false and 0 for unknown");
}

int emit_instance(const Request& request) {
  Json written;
  const auto work = [&] { written = emit_question(request.game, request, request.emit.value()); };
  return supervise({request.seconds, request.megabytes}, work, [&](const Stopped& stop, double seconds) {
    if (stop.reason != Reason::kNone) return report_stop(stop, seconds, request.json);
    std::string text = "Wrote " + printable(*request.emit);
    for (const char* mark = ":"; const auto& [name, size] : written.items()) {
      if (size.is_number()) text += fmt::format("{} {} {}", std::exchange(mark, ","), dump(size), name);
    }
    std::cout << (request.json ? dump(written) : text + ".") << '\n';
    return 0;
  });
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
  if ((reason != Reason::kTimeout && reason != Reason::kMemory) || !reply.question) return "";
  const Game& game = **reply.question;
  if (!game.bound || sums::asks_nimber(game) || request.winner || request.moves || !request.after.empty()) return "";
  if (const auto* compiled = only<CompiledGame>(game);
      compiled != nullptr && (!compiled->rules().finite() || request.settings().method == Method::kAttractor))
    return "";
  for (const Option& option : request.game.row().options) {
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
  const double limit = request.seconds;
  const double left = limit == 0 ? kMostForWords : limit - seconds - Budget::current()->elapsed();
  std::string words;
  return supervise(
      {std::clamp(left, kLeastForWords, kMostForWords), request.megabytes}, [&] { words = brief_strategy(findings); },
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
  std::optional<std::string> error;
  try {
    if (request.certificate) save_reply(*request.certificate, reply, request, seconds);
  } catch (const InputError& failure) {
    error = failure.what();
  }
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
  require_writable({request.certificate.value_or("")}, request.game.files);
  std::mutex mutex;
  auto& reply = never_freed<Bulletin>();
  const auto work = [&] {
    enquire(request.game, request, [&](const Bulletin& latest) {
      const std::scoped_lock lock(mutex);
      reply = latest;
    });
  };
  return supervise({request.seconds, request.megabytes}, work, [&](const Stopped& stop, double seconds) {
    const std::scoped_lock lock(mutex);
    reply.stop(stop);
    return conclude_question(request, reply, seconds);
  });
}

int run_request(Request& request) {
  request.kept = request.certified = request.certificate.has_value();
  const Entries entries(request.game);
  if (!entries.has_ranges() && !request.csv) return request.emit ? emit_instance(request) : answer_question(request);
  if (request.emit || request.certificate || request.sat_exit_codes || request.stats)
    throw InputError(
        "--cert, --emit, --stats and --sat-exit-codes are for one question, not a table: to write a family, use synth "
        "bench generate --question");
  require_writable({request.csv.value_or("")}, request.game.files);
  return answer_table(entries, request, request.json, request.csv.value_or(""));
}

}  // namespace

void add_question_commands(CLI::App& app, Task& task) {
  for (const GameRow& row : game_table()) {
    CLI::App& command = *app.add_subcommand(std::string(row.name), std::string(row.help));
    const auto request = std::make_shared<Request>();
    add_game_flags(command, row, request->game);
    add_shared_flags(command, *request);
    command.callback([&task, request] { task = [request] { return run_request(*request); }; });
  }
}

}  // namespace synth
