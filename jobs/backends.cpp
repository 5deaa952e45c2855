#include "jobs/backends.hpp"

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <random>
#include <set>
#include <thread>

#include "base/errors.hpp"
#include "base/linear.hpp"

namespace synth {
namespace {

class Batch {
 public:
  Batch(const std::vector<Job>& jobs, const RunLimits& limits, const Dispatch& dispatch, const Path& folder,
        const std::function<void()>& tick)
      : size_(std::ssize(jobs)),
        dispatch_(dispatch),
        tick_(tick),
        scratch_(std::filesystem::absolute(folder) / fmt::format("batch-{:08x}", std::random_device()())),
        wrapper_{this_program(), "bench", "job", (scratch_ / "plan").string()} {
    make_folder(scratch_);
    save_plan(scratch_ / "plan", jobs, limits);
  }
  ~Batch() {
    std::error_code ignored;
    std::filesystem::remove_all(scratch_, ignored);
  }
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;

  void run_locally() const {
    std::vector<Command> commands;
    for (Count job = 0; job < size_; ++job) commands.push_back(joined(wrapper_, {std::to_string(job)}));
    run_commands(commands, dispatch_.jobs.value_or(1));
  }

  /// Each line of its input is a whole command, so no path passes through parallel's replacement strings.
  void run_in_parallel() const {
    std::string lines;
    for (Count job = 0; job < size_; ++job) lines += fmt::format("exec {} {}{}", shell_line(wrapper_), job, '\0');
    write_text(scratch_ / "commands", lines);
    Command command = {"parallel", "--null"};
    if (dispatch_.jobs) command = joined(command, {"--jobs", std::to_string(*dispatch_.jobs)});
    run_commands({joined(joined(command, dispatch_.arguments), {"::::", (scratch_ / "commands").string()})}, 1);
  }

  void run_on_slurm() const {
    const Count most = slurm_array_limit();
    for (Count first = 0; first < size_ && stop_signal() == 0; first += most) {
      const Path script = scratch_ / "job.sh";
      write_text(script,
                 fmt::format("#!/bin/sh\nexec {} $(({} + SLURM_ARRAY_TASK_ID))\n", shell_line(wrapper_), first));
      std::string array = fmt::format("--array=0-{}", std::min(most, size_ - first) - 1);
      if (dispatch_.jobs) array += fmt::format("%{}", *dispatch_.jobs);
      const Command submit = {"sbatch",
                              "--parsable",
                              "--job-name=synth-bench",
                              "--chdir=" + scratch_.parent_path().string(),
                              "--output=slurm.log",
                              "--open-mode=append"};
      const std::string reply = output_of(joined(joined(submit, dispatch_.arguments), {array, script.string()}));
      await_slurm(reply.substr(0, reply.find_first_of(";\n")));
    }
  }

 private:
  void pause(int milliseconds) const {
    std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
    tick_();
  }

  /// If this process is killed, each child gets SIGTERM, and ends what it started.
  void run_commands(const std::vector<Command>& commands, int at_once) const {
    std::set<pid_t> running;
    bool told = false;
    for (auto next = commands.begin(); !running.empty() || (next != commands.end() && !told); pause(2)) {
      while (!told && next != commands.end() && std::ssize(running) < at_once)
        running.insert(launch(*next++, {.output = STDERR_FILENO, .on_orphan = SIGTERM}));
      if (stop_signal() != 0 && !std::exchange(told, true)) {
        for (const pid_t child : running) kill(child, SIGTERM);
      }
      std::erase_if(running, [](pid_t child) { return waitpid(child, nullptr, WNOHANG) != 0; });
    }
  }

  static Count slurm_array_limit() {
    const std::string configuration = output_of({"scontrol", "show", "config"});
    const auto words = split_words(configuration, "=,");
    Count most = kMostCount;
    for (std::size_t i = 0; i + 1 < words.size(); ++i) {
      if (words[i] == "MaxArraySize" || words[i] == "max_array_tasks")
        most = std::min(most, parse_integer(words[i + 1]).value_or(most));
    }
    if (most < 1) throw InputError("this Slurm has job arrays turned off");
    return most;
  }

  void await_slurm(const std::string& id) const {
    constexpr int kLongestWait = 5000;
    constexpr int kStep = 100;
    for (int waited = 0;;) {
      for (const int until = waited + std::clamp(waited / 10, 3 * kStep, kLongestWait);
           waited < until && stop_signal() == 0; waited += kStep)
        pause(kStep);
      if (stop_signal() != 0) {
        output_of({"scancel", id});
        return;
      }
      const std::string queue = output_of({"squeue", "--noheader", "--me", "--format=%F"});
      if (std::ranges::count(split_words(queue), id) == 0) return;
      waited = std::min(waited, 10 * kLongestWait);
    }
  }

  Count size_;
  const Dispatch& dispatch_;
  const std::function<void()>& tick_;
  Path scratch_;
  Command wrapper_;
};

}  // namespace

void require_engine(const Dispatch& dispatch) {
  if (dispatch.engine == Engine::kLocal && !dispatch.arguments.empty())
    throw InputError("--backend-arg needs --backend parallel or slurm");
  if (dispatch.engine != Engine::kLocal) find_program(dispatch.engine == Engine::kParallel ? "parallel" : "sbatch");
}

void run_jobs(const std::vector<Job>& jobs, const RunLimits& limits, const Dispatch& dispatch, const Path& folder,
              const std::function<void()>& tick) {
  if (jobs.empty()) return;
  const Batch batch(jobs, limits, dispatch, folder, tick);
  constexpr std::array kRuns = {&Batch::run_locally, &Batch::run_in_parallel, &Batch::run_on_slurm};
  (batch.*kRuns.at(static_cast<std::size_t>(dispatch.engine)))();
}

}  // namespace synth
