// The bench subcommands.
#include <fmt/format.h>
#include <fnmatch.h>
#include <unistd.h>

#include <set>

#include "api/long_run.hpp"
#include "benchmarks/generate.hpp"
#include "benchmarks/plain.hpp"
#include "benchmarks/score.hpp"
#include "cli/commands.hpp"
#include "cli/game_flags.hpp"
#include "cli/own_family.hpp"
#include "cli/table.hpp"
#include "jobs/backends.hpp"
#include "jobs/verdict_reader.hpp"

namespace synth {
namespace {

struct BenchRequest {
  std::string folder;
  std::string suite = "smoke";
  std::uint64_t seed = 0;
  std::string results;
  std::vector<std::string> solvers;
  std::vector<std::string> formats;
  Limits limits;
  Limits generation{.seconds = 0};
  Dispatch dispatch;
  bool json = false;
  std::string csv;
  std::string svg;
  Count job = 0;
  std::vector<std::string> questions;
  double label_seconds = 60;
  std::vector<std::string> only;
  std::string runs_csv;
  std::string scatter;
  std::vector<std::string> pair;
};

int bench_generate(const BenchRequest& request) {
  Count written = 0;
  const auto work = [&] {
    written = request.questions.empty()
                  ? generate_suite(request.folder, lower_case(request.suite), request.seed, std::cerr)
                  : generate_family(request.folder, own_subjects(request.questions, request.formats),
                                    request.label_seconds, std::cerr);
  };
  return supervise(request.generation, work, [&](const Stopped& stop, double /*seconds*/) {
    if (stop.reason != Reason::kNone) throw stop;
    std::cout << fmt::format("Wrote {} to {}.\n", plural(written, "instance"), printable(request.folder));
    return 0;
  });
}

/// The runs with no result, of the instances that the patterns match by path, name or family.
std::vector<Job> chosen_jobs(const Campaign& campaign, const BenchRequest& request) {
  std::vector<Job> jobs = pending_jobs(campaign, request.folder);
  std::set<Path> wanted;
  for (const std::string& pattern : request.only) {
    bool matched = false;
    for (std::size_t index = 0; index < campaign.instances.size(); ++index) {
      const Instance& instance = campaign.instances[index];
      const auto matches = [&](const std::string& text) { return fnmatch(pattern.c_str(), text.c_str(), 0) == 0; };
      if (!matches(instance.file) && !matches(Path(instance.file).filename().string()) && !matches(instance.family))
        continue;
      matched = true;
      for (const auto& entrant : campaign.entrants)
        wanted.insert(
            std::filesystem::weakly_canonical(std::filesystem::absolute(campaign.result_path(entrant.first, index))));
    }
    if (!matched) throw InputError("--only " + quote(pattern) + " matches no instance");
  }
  if (!request.only.empty())
    std::erase_if(jobs, [&](const Job& job) {
      return !wanted.contains(std::filesystem::weakly_canonical(std::filesystem::absolute(job.result)));
    });
  return jobs;
}

int bench_run(const BenchRequest& request) {
  constexpr int kBarWidth = 40;
  const Campaign campaign{request.results,
                          {request.limits.seconds, request.limits.megabytes},
                          parse_entrants(request.solvers, request.formats),
                          load_manifest(request.folder)};
  require_engine(request.dispatch);
  for (const auto& [name, entrant] : campaign.entrants) {
    if (std::ranges::none_of(campaign.instances, std::bind_front(&Entrant::takes, entrant))) {
      std::cerr << "synth: warning: no instance of this suite suits the solver " << quote(name) << '\n';
    }
  }
  const std::vector<Job> jobs = chosen_jobs(campaign, request);
  open_campaign(campaign, request.folder);
  const bool terminal = isatty(STDERR_FILENO) != 0;
  auto next_bar = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  note_stop_signals();
  run_jobs(jobs, campaign.limits, request.dispatch, campaign.folder, [&] {
    if (!terminal || std::chrono::steady_clock::now() < next_bar) return stop_signal() == 0;
    next_bar += std::chrono::milliseconds(500);
    const Count done = finished_jobs(jobs);
    std::cerr << fmt::format("\r[{:<{}}] {} of {}", std::string(kBarWidth * done / jobs.size(), '#'), kBarWidth, done,
                             jobs.size())
              << std::flush;
    return true;
  });
  if (terminal) std::cerr << "\r\033[K";
  const Count done = finished_jobs(jobs);
  std::cout << fmt::format("Finished {} of {}. For the scores: synth bench report {}\n", done,
                           plural(std::ssize(jobs), "pending run"), printable(shell_line({request.results})));
  if (stop_signal() != 0) return kExitSignal + stop_signal();
  if (done < std::ssize(jobs)) throw InputError("the back end left some runs undone: the same command resumes them");
  return 0;
}

int bench_report(const BenchRequest& request) {
  require_writable({request.csv, request.svg, request.runs_csv, request.scatter},
                   {Path(request.results) / "campaign.json"});
  const Scores scores = score_campaign(load_campaign(request.results));
  if (!request.scatter.empty()) write_text(request.scatter, scatter_plot(scores, request.pair));
  if (!request.runs_csv.empty()) write_text(request.runs_csv, runs_csv(scores));
  if (!request.csv.empty()) write_text(request.csv, scores_csv(scores));
  if (!request.svg.empty()) write_text(request.svg, cactus_plot(scores));
  Json json = scores_json(scores);
  if (!scores.alarms.empty()) json["error"] = scores.alarms[0];
  std::cout << (request.json ? dump(json) + "\n" : scores_table(scores));
  return scores.alarms.empty() ? 0 : kExitRefused;
}

int bench_job(const BenchRequest& request) {
  run_planned_job(request.folder, request.job);
  return 0;
}

int bench_lane(const BenchRequest& request) {
  run_planned_lane(request.folder, request.job);
  return 0;
}

int bench_entry(const BenchRequest& request) { return answer_entry(request.folder, request.job); }

int bench_part(const BenchRequest& request) {
  Json json;
  read_json_file(request.folder, [&](std::istream& in) { json = parse_json(in); });
  const Field task(json, "the task");
  const auto work = [&] { work_on_task(task); };
  return supervise({0, task["memory"].number()}, work, [](const Stopped& stop, double /*seconds*/) {
    if (stop.reason != Reason::kNone) throw stop;
    return kExitTrue;
  });
}

int bench_plain(const BenchRequest& request) {
  const Question question = questions_in(request.questions)[0].question();
  if (only<CompiledGame>(*question) == nullptr)
    throw InputError("the plain search takes a game in the game language, BDDL or GDL");
  const bool wins = plain_search(*only<CompiledGame>(*question));
  std::cout << (wins ? "true\n" : "false\n");
  return wins ? kExitTrue : kExitFalse;
}

void add_generate_flags(CLI::App& generate, BenchRequest& request) {
  generate.add_option("DIR", request.folder, "The folder to write to")->type_name("")->required();
  generate.add_option("--suite", request.suite, "Which instances (default smoke)")
      ->type_name("smoke|qbf|sat|smt|peers|search|all");
  add_count(generate, "--seed", request.seed, "For the random families (default 0)", 0,
            std::numeric_limits<Count>::max());
  add_limits(generate, request.generation.seconds, request.generation.megabytes);
  generate
      .add_option("--question", request.questions,
                  "A command line of your own, with ranges, as in 'game cram.game --set w=3..6 --depth 9'")
      ->type_name("WORDS")
      ->allow_extra_args(false)
      ->excludes("--suite");
  generate.add_option("--emit-as", request.formats, "Its formats (default qdimacs,qcir)")
      ->type_name("EXT,EXT")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->needs("--question");
  generate
      .add_option("--label-timeout", request.label_seconds,
                  "Seconds for each of its answers, which is otherwise left unknown (default 60)")
      ->type_name("S")
      ->check(CLI::NonNegativeNumber)
      ->needs("--question");
}

void add_report_flags(CLI::App& report, BenchRequest& request) {
  report.add_option("OUT", request.results, "The folder of results")->type_name("")->required();
  report.add_flag("--json", request.json, "Print one JSON object");
  report.add_option("--csv", request.csv, "Write the table")->type_name("FILE");
  report.add_option("--svg", request.svg, "Draw a cactus plot")->type_name("FILE");
  report.add_option("--runs-csv", request.runs_csv, "Write each run's result and time")->type_name("FILE");
  report.add_option("--scatter", request.scatter, "Draw one solver's times against another's")->type_name("FILE");
  report.add_option("--pair", request.pair, "Those two, where there are more")
      ->type_name("A,B")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->needs("--scatter");
}

}  // namespace

void add_bench_commands(CLI::App& app, Task& task) {
  CLI::App& bench = *app.add_subcommand("bench", "Generate benchmarks, run solvers on them, and score the runs");
  bench.require_subcommand(1);
  bench.footer(
      "Example:\n  synth bench generate suite --suite smoke\n  synth bench run suite --results out --solver depqbf "
      "--solver 'mine=./mine {}'\n  synth bench report out --svg cactus.svg");
  const auto request = std::make_shared<BenchRequest>();
  const auto add = [&](const std::string& name, const std::string& help, int (*run)(const BenchRequest&)) -> CLI::App& {
    return *bench.add_subcommand(name, help)->callback([&task, request, run] {
      task = [request, run] { return run(*request); };
    });
  };
  add_generate_flags(add("generate", "Write instances, with certified answers and a manifest", bench_generate),
                     *request);

  CLI::App& run = add("run", "Run solvers on a suite, or resume doing so", bench_run);
  run.add_option("DIR", request->folder, "The suite's folder")->type_name("")->required();
  run.add_option("--results", request->results, "The folder for the results")->type_name("OUT")->required();
  run.add_option("--solver", request->solvers,
                 "A preset (cadical, depqbf, minisat, synth, z3), or a command with {} for the instance")
      ->type_name("NAME[=COMMAND]")
      ->allow_extra_args(false)
      ->required();
  run.add_option("--formats", request->formats, "The formats that a solver reads")
      ->type_name("NAME=EXT,EXT")
      ->allow_extra_args(false);
  run.add_option("--only", request->only, "Run only the instances whose path, name or family matches")
      ->type_name("GLOB")
      ->allow_extra_args(false);
  add_limits(run, request->limits.seconds, request->limits.megabytes, "no limit");
  add_dispatch_flags(run, request->dispatch, "Runs at once (default: 1, or the back end's choice)");

  add_report_flags(add("report", "Score a campaign", bench_report), *request);

  CLI::App& plain = add("plain", "Answer a question by the baseline search, with no proof: exit 10 or 20", bench_plain);
  plain.footer("Example: synth bench plain game examples/domineering.game --set w=5");
  plain.prefix_command()->parse_complete_callback([&plain, request] { request->questions = plain.remaining(); });

  for (CLI::App* job : {&add("job", "Run one job of a plan, for a back end", bench_job),
                        &add("lane", "Run the jobs of a plan that are free, for a back end", bench_lane),
                        &add("entry", "Solve one entry of a table, for a back end", bench_entry)}) {
    job->group("")->add_option("PLAN", request->folder)->required();
    add_count(*job, "N", request->job, "")->required();
  }
  add("part", "Work on a split question, for a back end", bench_part)
      .group("")
      ->add_option("TASK", request->folder)
      ->required();
}

}  // namespace synth
