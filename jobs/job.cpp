#include "jobs/job.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <ctime>
#include <map>
#include <sstream>

#include "base/budget.hpp"
#include "jobs/verdict_reader.hpp"

namespace synth {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

/// This process's descendants, with their resident megabytes. As a subreaper it adopts those that
/// lose their parent, so none can slip away.
std::map<pid_t, double> descendants() {
  constexpr int kFieldsFromParentToResident = 19;
  std::multimap<pid_t, std::pair<pid_t, double>> children;
  std::error_code gone;
  for (std::filesystem::directory_iterator entry("/proc", gone); entry != std::filesystem::directory_iterator();
       entry.increment(gone)) {
    const auto process = parse_integer(entry->path().filename().string());
    std::string line;
    if (!process || !std::getline(std::ifstream(entry->path() / "stat"), line, '\0')) continue;
    std::istringstream fields(line.substr(line.rfind(')') + 1));
    std::string skipped;
    pid_t parent = 0;
    double pages = 0;
    fields >> skipped >> parent;
    for (int i = 0; i < kFieldsFromParentToResident; ++i) fields >> skipped;
    fields >> pages;
    children.emplace(parent, std::pair(static_cast<pid_t>(*process),
                                       pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / kMegabyte));
  }
  std::map<pid_t, double> found;
  for (std::vector<pid_t> todo = {getpid()}; !todo.empty();) {
    const auto [first, last] = children.equal_range(todo.back());
    todo.pop_back();
    for (auto child = first; child != last; ++child) {
      if (found.insert(child->second).second) todo.push_back(child->second.first);
    }
  }
  return found;
}

/// TERM, and after a moment KILL, until no child is left.
void end_descendants() {
  constexpr double kGrace = 0.3;
  const auto start = Clock::now();
  for (bool first = true;; first = false) {
    pid_t reaped = 0;
    while ((reaped = waitpid(-1, nullptr, WNOHANG)) > 0) {
    }
    if (reaped < 0) return;
    if (first || seconds_since(start) > kGrace) {
      for (const auto& entry : descendants()) kill(entry.first, first ? SIGTERM : SIGKILL);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

class Run {
 public:
  Run(const Command& command, const RunLimits& limits) : limits_(limits) {
    std::array<int, 2> output{};
    std::array<int, 2> errors{};
    if (pipe2(output.data(), O_CLOEXEC) != 0 || pipe2(errors.data(), O_CLOEXEC) != 0)
      throw InputError("the system refused a pipe");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    solver_ = launch(command, {output[1], errors[1], SIGKILL});
    close(output[1]);
    close(errors[1]);
    pipes_ = {{{output[0], POLLIN, 0}, {errors[0], POLLIN, 0}}};
  }

  /// Nothing where a signal stopped it.
  std::optional<Json> finish() {
    const std::optional<int> status = watch();
    const double seconds = seconds_since(start_);
    end_descendants();
    while (read_some(0)) {
    }
    if (stop_signal() != 0) return std::nullopt;
    Json result = {{"format", kResultsFormat},
                   {"outcome", "memout"},
                   {"answer", nullptr},
                   {"seconds", std::round(seconds * 1e4) / 1e4},
                   {"megabytes", std::round(peak_)}};
    if (over_memory()) return result;
    result["outcome"] = "timeout";
    if (!status || over_time()) return result;
    const auto [answer, fault] = verdict_.finish(*status);
    result["outcome"] = answer ? "answer" : "error";
    result["answer"] = or_null(answer);
    if (!answer) result.update({{"fault", fault}, {"output", tail_}});
    return result;
  }

 private:
  [[nodiscard]] bool over_memory() const { return limits_.megabytes > 0 && peak_ > limits_.megabytes; }
  [[nodiscard]] bool over_time() const { return limits_.seconds > 0 && ended_at_ >= limits_.seconds; }

  /// The solver's status, unless a limit or a signal came first.
  std::optional<int> watch() {
    constexpr double kBetweenSamples = 0.04;
    const int longest_wait = limits_.seconds > 0 || limits_.megabytes > 0 ? 10 : 250;
    for (double next_sample = kBetweenSamples; stop_signal() == 0 && !over_memory() && !over_time();) {
      read_some(ended_at_ < 1 || pipes_[0].fd < 0 ? 1 : longest_wait);
      ended_at_ = seconds_since(start_);
      int status = 0;
      if (rusage usage{}; wait4(solver_, &status, WNOHANG, &usage) == solver_) {
        peak_ = std::max(peak_, static_cast<double>(usage.ru_maxrss) / 1024);
        return status;
      }
      if (ended_at_ < next_sample) continue;
      const std::clock_t before = std::clock();
      double resident = 0;
      for (const auto& entry : descendants()) resident += entry.second;
      peak_ = std::max(peak_, resident);
      // A sample reads every process of the machine. Where no limit hangs on it, it may take a five-hundredth of the
      // time.
      const double rest = limits_.megabytes > 0 ? 0 : 500 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
      next_sample = ended_at_ + std::max(kBetweenSamples, rest);
    }
    return std::nullopt;
  }

  /// Whether either pipe had anything to say within so many milliseconds.
  bool read_some(int wait) {
    constexpr std::size_t kKeptBytes = 1000;
    if (::poll(pipes_.data(), pipes_.size(), wait) <= 0) return false;
    for (pollfd& pipe : pipes_) {
      if (pipe.revents == 0) continue;
      const ssize_t got = read(pipe.fd, block_.data(), block_.size());
      if (got <= 0) close(std::exchange(pipe.fd, -1));
      const std::string_view text(block_.data(), std::max<ssize_t>(got, 0));
      if (&pipe == pipes_.data()) verdict_.feed(text);
      tail_ += text.substr(text.size() - std::min(text.size(), kKeptBytes));
      tail_.erase(0, tail_.size() - std::min(tail_.size(), kKeptBytes));
    }
    return true;
  }

  RunLimits limits_;
  Clock::time_point start_ = Clock::now();
  double ended_at_ = 0;
  double peak_ = 0;
  pid_t solver_ = 0;
  std::array<pollfd, 2> pipes_{};
  std::vector<char> block_ = std::vector<char>(1 << 16);
  VerdictReader verdict_;
  std::string tail_;
};

}  // namespace

void save_plan(const Path& path, const std::vector<Job>& jobs, const RunLimits& limits) {
  write_file(path, [&](std::ostream& out) {
    for (const Job& job : jobs) {
      out << dump({{"command", job.command},
                   {"result", job.result.string()},
                   {"timeout", limits.seconds},
                   {"memory", limits.megabytes}})
          << '\n';
    }
  });
}

void run_planned_job(const Path& plan, Count index) {
  note_stop_signals();
  std::stringstream line;
  {
    std::ifstream lines = open_for_reading(plan);
    for (Count skipped = 0; skipped < index; ++skipped) lines.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    lines.get(*line.rdbuf());
  }
  const Json json = parse_json(line);
  const Field job(json, "the job");
  const Path path = job["result"].text();
  const Command command = job["command"].texts();
  if (command.empty()) job.fail("has no command");
  if (std::filesystem::exists(path)) return;
  if (const auto result = Run(command, {job["timeout"].number(), job["memory"].number()}).finish())
    write_text(path, dump(*result, 1) + "\n");
}

/// A lane takes a job by making a folder, which only one can do, on NFS too.
void run_planned_lane(const Path& plan, Count size) {
  for (Count index = 0; index < size && stop_signal() == 0; ++index) {
    if (std::filesystem::create_directory(plan.parent_path() / ("taken-" + std::to_string(index))))
      run_planned_job(plan, index);
  }
}

}  // namespace synth
