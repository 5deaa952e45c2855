#include "jobs/backends.hpp"

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <iostream>
#include <map>
#include <random>
#include <set>
#include <thread>

#include "base/errors.hpp"
#include "base/linear.hpp"
#include "jobs/slurm.hpp"

namespace synth {
namespace {

class Batch {
 public:
  Batch(const std::vector<Job>& jobs, const RunLimits& limits, const Dispatch& dispatch, const Path& folder,
        const std::function<bool()>& goes_on)
      : limits_(limits),
        size_(std::ssize(jobs)),
        dispatch_(dispatch),
        goes_on_(goes_on),
        scratch_(std::filesystem::absolute(folder) / fmt::format("batch-{:08x}", std::random_device()())),
        wrapper_{this_program(), "bench", "job", (scratch_ / "plan").string()} {
    make_folder(scratch_);
    save_plan(scratch_ / "plan", jobs, limits);
  }
  ~Batch() {
    std::error_code ignored;
    if (!plan_in_use_) std::filesystem::remove_all(scratch_, ignored);
  }
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;

  void run_locally() const {
    std::vector<Command> commands;
    for (Count job = 0; job < size_; ++job) commands.push_back(joined(wrapper_, {std::to_string(job)}));
    run_commands(commands, dispatch_.jobs.value_or(1));
  }

  /// Each line of its input is a whole command, so no path passes through parallel's replacement strings. Its --jobs
  /// counts for each machine, so a number in all is kept to by giving it only so many commands, which share the jobs.
  void run_in_parallel() const {
    std::string lines;
    for (Count line = 0; line < std::min<Count>(size_, dispatch_.jobs.value_or(kMostCount)); ++line) {
      const Command lane = {this_program(), "bench", "lane", wrapper_.back(), std::to_string(size_)};
      lines += "exec " + shell_line(dispatch_.jobs ? lane : joined(wrapper_, {std::to_string(line)})) + '\0';
    }
    write_text(scratch_ / "commands", lines);
    Command command = {"parallel", "--null"};
    if (dispatch_.jobs) command = joined(command, {"--jobs", std::to_string(*dispatch_.jobs)});
    run_commands({joined(joined(command, dispatch_.arguments), {"::::", (scratch_ / "commands").string()})}, 1);
  }

  void run_on_slurm() {
    const Count most = slurm_array_limit();
    for (Count first = 0; first < size_ && goes_on_(); first += most) {
      const Path script = scratch_ / "job.sh";
      write_text(script,
                 fmt::format("#!/bin/sh\nexec {} $(({} + SLURM_ARRAY_TASK_ID))\n", shell_line(wrapper_), first));
      std::string array = fmt::format("--array=0-{}", std::min(most, size_ - first) - 1);
      if (dispatch_.jobs) array += fmt::format("%{}", *dispatch_.jobs);
      const Command options = {"--job-name=synth", "--chdir=" + scratch_.parent_path().string(),
                               fmt::format("--output={}", kSlurmLog), "--open-mode=append"};
      const SlurmJob job({limits_.seconds, std::max(limits_.megabytes, dispatch_.megabytes)},
                         joined(joined(options, dispatch_.arguments), {array, script.string()}));
      plan_in_use_ = true;
      const std::optional<std::string> failure = job.await(goes_on_);
      plan_in_use_ = (failure || !goes_on_()) && !job.cancel();
      if (failure || plan_in_use_)
        throw InputError(failure.value_or("stopped") +
                         (plan_in_use_ ? ", and the jobs could not be cancelled" : ", so the jobs are cancelled"));
    }
  }

 private:
  /// If this process is killed, each child gets SIGTERM, and ends what it started.
  void run_commands(const std::vector<Command>& commands, int at_once) const {
    std::set<pid_t> running;
    bool told = false;
    bool failed = false;
    for (auto next = commands.begin(); !running.empty() || (next != commands.end() && !told);
         std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
      while (!told && next != commands.end() && std::ssize(running) < at_once)
        running.insert(launch(*next++, {.output = STDERR_FILENO, .on_orphan = SIGTERM}));
      if (!goes_on_() && !std::exchange(told, true)) {
        for (const pid_t child : running) kill(child, SIGTERM);
      }
      std::erase_if(running, [&](pid_t child) {
        int status = 0;
        const bool ended = waitpid(child, &status, WNOHANG) != 0;
        failed = failed || status != 0;
        return ended;
      });
    }
    if (failed && goes_on_()) throw InputError("the back end failed: " + printable(shell_line(commands[0])));
  }

  RunLimits limits_;
  Count size_;
  const Dispatch& dispatch_;
  const std::function<bool()>& goes_on_;
  Path scratch_;
  Command wrapper_;
  /// Slurm may still start jobs that read it.
  bool plan_in_use_ = false;
};

/// What other machines wrote can take a minute to show on NFS. Only after that is a job with no result taken for dead.
void await_results(const std::vector<Job>& jobs, const std::function<bool()>& goes_on) {
  constexpr int kLooks = 260;
  constexpr int kLooksInSilence = 12;
  for (int look = 0; look < kLooks && goes_on() && finished_jobs(jobs) < std::ssize(jobs); ++look) {
    if (look == kLooksInSilence)
      std::cerr << "synth: the jobs have ended: waiting up to a minute for their files to show on this machine\n";
    std::this_thread::sleep_for(std::chrono::milliseconds(250));
  }
}

}  // namespace

Count finished_jobs(const std::vector<Job>& jobs) {
  std::map<Path, std::set<std::string>> listed;
  return std::ranges::count_if(jobs, [&](const Job& job) {
    const auto [folder, fresh] = listed.try_emplace(job.result.parent_path());
    if (fresh) folder->second = names_in(folder->first);
    return folder->second.contains(job.result.filename());
  });
}

void require_engine(const Dispatch& dispatch) {
  if (dispatch.engine == Engine::kLocal && !dispatch.arguments.empty())
    throw InputError("--backend-arg needs --backend parallel or slurm");
  if (dispatch.engine == Engine::kSlurm) find_program("sbatch");
  if (dispatch.engine == Engine::kParallel &&
      reply_to({find_program("parallel"), "--version"}).text.find("GNU parallel") == std::string::npos)
    throw InputError("the 'parallel' on PATH is not GNU parallel: moreutils has another of that name");
}

void run_jobs(const std::vector<Job>& jobs, const RunLimits& limits, const Dispatch& dispatch, const Path& folder,
              const std::function<bool()>& goes_on) {
  if (jobs.empty()) return;
  Batch batch(jobs, limits, dispatch, folder, goes_on);
  if (dispatch.engine == Engine::kLocal) batch.run_locally();
  if (dispatch.engine == Engine::kParallel) batch.run_in_parallel();
  if (dispatch.engine == Engine::kSlurm) batch.run_on_slurm();
  if (dispatch.engine != Engine::kLocal) await_results(jobs, goes_on);
}

}  // namespace synth
