#include "api/long_run.hpp"

#include <fmt/format.h>

#include <iostream>
#include <random>

#include "base/budget.hpp"
#include "base/threads.hpp"

namespace synth {
namespace {

/// One round of jobs. Spare ones wait in the queue, to take the place of any that die or run out of time.
class JobRound {
 public:
  JobRound(const SharedTask& task, Json settings, const Dispatch& dispatch)
      : task_(task),
        dispatch_(dispatch),
        folder_(task.folder.parent_path() / fmt::format("jobs-{:08x}", std::random_device()())) {
    constexpr int kSpareJobs = 6;
    make_folder(folder_);
    settings.update({{"question", task.question}, {"search", task.folder.string()}});
    write_text(folder_ / "task.json", dump(settings));
    for (int job = 0; job < (2 * dispatch.jobs.value()) + kSpareJobs; ++job)
      jobs_.push_back(
          {{this_program(), "bench", "part", (folder_ / "task.json").string()}, folder_ / fmt::format("{}.json", job)});
  }

  /// The round's folder stays, with its logs, unless no job has anything to report.
  void run() {
    const auto before = saved();
    std::optional<std::string> failure;
    try {
      run_jobs(jobs_, {.seconds = 0}, dispatch_, folder_, [&] { return goes_on(); });
    } catch (const InputError& error) {
      failure = error.what();
    }
    bool answered = false;
    const std::set<std::string> results = names_in(folder_);
    for (const Job& job : jobs_) {
      if (!results.contains(job.result.filename())) continue;
      const Json result = Json::parse(read_text(job.result), nullptr, false);
      answered = answered || (result.is_object() && result.value("outcome", "") == "answer");
      if (result.contains("output"))
        failure = result.value("fault", "") + ": " + printable(trimmed(result.value("output", "")));
    }
    next_look_ = 0;
    const bool cut_short = goes_on() && !answered;
    const std::string logs = "Their logs are in " + printable(folder_.string());
    if (cut_short && saved().first == before.first)
      throw InputError(fmt::format("no job saved any work: {}. {}", failure.value_or("they ended"), logs));
    if (cut_short || failure) {
      std::cerr << fmt::format("synth: warning: some jobs failed: {}. {}\n", failure.value_or("they ended early"),
                               logs);
    } else if (!has_log()) {
      std::error_code ignored;
      std::filesystem::remove_all(folder_, ignored);
    }
  }

 private:
  [[nodiscard]] bool has_log() const {
    return is_listed(folder_ / kSlurmLog) && !std::filesystem::is_empty(folder_ / kSlurmLog);
  }

  /// The files of the search, and their bytes.
  [[nodiscard]] std::pair<Count, double> saved() const {
    std::pair<Count, double> total;
    for (const auto& entry : std::filesystem::directory_iterator(task_.folder)) {
      std::error_code gone;
      const std::uintmax_t bytes = entry.file_size(gone);
      if (!gone) total = {total.first + 1, total.second + static_cast<double>(bytes)};
    }
    return total;
  }

  bool goes_on() {
    const Budget& budget = *Budget::current();
    if (budget.elapsed() >= next_look_) {
      next_look_ = budget.elapsed() + 0.1;
      done_ = is_listed(task_.done);
    }
    if (budget.elapsed() >= next_report_) {
      next_report_ = budget.elapsed() + 1;
      announce(fmt::format("searching in {}, {} saved", plural(dispatch_.jobs.value(), "job"),
                           format_bytes(saved().second)));
    }
    return !done_ && budget.stopped() == Reason::kNone;
  }

  const SharedTask& task_;
  const Dispatch& dispatch_;
  Path folder_;
  std::vector<Job> jobs_;
  double next_look_ = 0;
  double next_report_ = 0;
  bool done_ = false;
};

}  // namespace

void claim_folder(const Path& folder, const Json& question) {
  const Path label = folder / "question.json";
  make_folder(folder);
  if (!std::filesystem::exists(label)) {
    const auto is_draft = [](const auto& entry) { return entry.path().filename().string().starts_with(".synth-"); };
    if (!std::ranges::all_of(std::filesystem::directory_iterator(folder), is_draft))
      throw InputError(printable(folder.string()) + " is not empty, and is no checkpoint");
    write_text(label, dump({{"format", kCheckpointFormat}, {"question", question}}) + '\n');
  }
  read_json_file(label, [&](std::istream& in) {
    const Json json = parse_json(in);
    const Field document(json, "the checkpoint");
    require_format(document, kCheckpointFormat);
    if (dump(document["question"].json()) != dump(question)) throw InputError("this checkpoint is of another question");
  });
}

void require_dispatch(const Enquiry& enquiry) {
  constexpr int kMostJobs = 10'000;
  if (enquiry.checkpoint == "") throw InputError("--checkpoint needs the name of a folder");
  if (enquiry.dispatch.jobs > kMostJobs) throw InputError(fmt::format("--jobs takes at most {}", kMostJobs));
  require_engine(enquiry.dispatch);
}

std::optional<LongRun> open_long_run(const Question& question, const Enquiry& enquiry) {
  const std::optional<std::string>& folder = enquiry.checkpoint;
  const Dispatch& dispatch = enquiry.dispatch;
  if (!folder && enquiry.splits())
    throw InputError("--backend, --backend-arg and --jobs need --checkpoint, a folder that every job can reach");
  if (!folder) return std::nullopt;
  if (const Method method = enquiry.settings().method; method != Method::kAuto && method != Method::kSearch)
    throw InputError("--checkpoint saves the search, so it needs --method auto or search");
  require_dispatch(enquiry);
  claim_folder(*folder, Json{question->json(), enquiry.after});
  LongRun run{std::filesystem::absolute(*folder)};
  if (!enquiry.splits()) return run;
  Dispatch filled = dispatch;
  filled.megabytes = enquiry.megabytes;
  filled.jobs = run.jobs = dispatch.jobs.value_or(core_count());
  const Json common = {{"jobs", run.jobs}, {"memory", enquiry.megabytes}};
  run.run_jobs = [filled, common](const SharedTask& task) { JobRound(task, common, filled).run(); };
  return run;
}

void require_no_long_run(const Enquiry& enquiry) {
  if (enquiry.checkpoint || enquiry.splits())
    throw InputError("--checkpoint, --backend and --jobs are not for --emit, or for a table of the library");
}

void work_on_task(const Field& task) {
  const Path search = task["search"].text();
  const Settings settings{
      .method = Method::kSearch,
      .check = {.threads = 1},
      .long_run = LongRun{search.parent_path(), nullptr, search, static_cast<int>(task["jobs"].integer(1))}};
  try {
    const Findings findings = ask(read_question(task["question"]), settings);
    if (findings.reason != Reason::kNone) throw Stopped(findings.reason, findings.detail);
  } catch (const JobFinished&) {
    return;
  }
}

}  // namespace synth
