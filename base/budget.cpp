#include "base/budget.hpp"

#include <fmt/format.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <utility>

namespace synth {
namespace {

double page_bytes() { return static_cast<double>(sysconf(_SC_PAGESIZE)); }

/// Zero where it is not set.
double number_in_environment(const char* name) {
  const char* text = std::getenv(name);
  return text == nullptr ? 0 : std::strtod(text, nullptr);
}

/// The least of the physical memory and the limits of this process, its Slurm job, its cgroup and that cgroup's
/// ancestors.
double machine_bytes() {
  double bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * page_bytes();
  const auto lower_to = [&](const std::filesystem::path& file) {
    if (double limit = 0; std::ifstream(file) >> limit && limit > 0) bytes = std::min(bytes, limit);
  };
  // Threads and libraries take much address space that is never resident.
  if (rlimit space{}; getrlimit(RLIMIT_AS, &space) == 0)
    bytes = std::min(bytes, static_cast<double>(space.rlim_cur) / 2);
  for (const double megabytes :
       {number_in_environment("SLURM_MEM_PER_NODE"),
        number_in_environment("SLURM_MEM_PER_CPU") * number_in_environment("SLURM_CPUS_ON_NODE")}) {
    if (megabytes > 0) bytes = std::min(bytes, megabytes * kMegabyte);
  }
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    std::filesystem::path group = line.substr(line.rfind(':') + 1);
    for (group = group.relative_path();; group = group.parent_path()) {
      lower_to("/sys/fs/cgroup" / group / "memory.max");
      lower_to("/sys/fs/cgroup/memory" / group / "memory.limit_in_bytes");
      if (group.empty()) break;
    }
  }
  return bytes;
}

double default_bytes() {
  static const double bytes = 0.75 * machine_bytes();
  return bytes;
}

}  // namespace

Budget::Budget(double seconds, double megabytes)
    : seconds_(seconds),
      bytes_(megabytes > 0 ? megabytes * kMegabyte : default_bytes()),
      watchdog_([this] { watch(); }) {}

Budget::~Budget() {
  {
    const std::scoped_lock lock(mutex_);
    finished_ = true;
  }
  wake_.notify_one();
  watchdog_.join();
}

double Budget::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

double Budget::seconds_to_fill() const {
  constexpr double kBytesInASecond = 4e9;
  return std::max(0.001, (bytes_ - resident_bytes()) / kBytesInASecond);
}

void Budget::set_activity(std::string text) {
  const std::scoped_lock lock(mutex_);
  activity_ = std::move(text);
}

std::string Budget::activity() const {
  const std::scoped_lock lock(mutex_);
  return activity_;
}

void Budget::watch() {
  using Seconds = std::chrono::duration<double>;
  constexpr double kShortest = 0.01;
  constexpr double kLongest = 0.1;
  double tick = kShortest;
  std::clock_t worked = std::clock();
  std::unique_lock lock(mutex_);
  while (!wake_.wait_for(lock, Seconds(std::min(tick, seconds_to_fill())), [this] { return finished_; })) {
    // A process that mostly waits, as one of many jobs does, hardly grows, and is looked at less often.
    const std::clock_t before = std::exchange(worked, std::clock());
    const bool waits = static_cast<double>(worked - before) < kShortest / 2 * CLOCKS_PER_SEC;
    tick = waits && seconds_ <= 0 ? std::min(2 * tick, kLongest) : kShortest;
    if (seconds_ > 0 && elapsed() >= seconds_) stop(Reason::kTimeout);
    if (resident_bytes() > bytes_) stop(Reason::kMemory);
    if (stopped() == Reason::kNone) continue;
    for (const auto* ring : alarms_) (*ring)();
  }
}

Budget::Alarm::Alarm(std::function<void()> ring) : ring_(std::move(ring)) {
  if (budget_ == nullptr) return;
  const std::scoped_lock lock(budget_->mutex_);
  budget_->alarms_.push_back(&ring_);
}

Budget::Alarm::~Alarm() {
  if (budget_ == nullptr) return;
  const std::scoped_lock lock(budget_->mutex_);
  std::erase(budget_->alarms_, &ring_);
}

void within_seconds(double seconds, const std::function<void()>& work) {
  const Budget* outer = Budget::current();
  Budget inner(seconds, outer == nullptr ? 0 : outer->bytes() / kMegabyte);
  const Budget::Alarm alarm([&] { inner.stop(outer->stopped()); });
  const Budget::Scope scope(&inner);
  work();
}

void announce(std::string activity) {
  if (Budget* budget = Budget::current()) budget->set_activity(std::move(activity));
}

double resident_bytes() {
  std::ifstream statm("/proc/self/statm");
  double mapped = 0;
  double resident = 0;
  statm >> mapped >> resident;
  return resident * page_bytes();
}

double spare_memory() {
  const Budget* budget = Budget::current();
  return std::max(0.0, (budget != nullptr ? budget->bytes() : default_bytes()) - resident_bytes());
}

void require_memory(double bytes, std::string_view what) {
  if (bytes < kMegabyte) return;
  if (const double spare = spare_memory(); bytes > spare) {
    throw Stopped(Reason::kMemory, fmt::format("{} would take about {}, and the memory limit leaves {}", what,
                                               format_bytes(bytes), format_bytes(spare)));
  }
}

std::string format_bytes(double bytes) {
  constexpr std::array kUnits = {"bytes", "kB", "MB", "GB", "TB", "PB"};
  if (bytes >= 1e18) return "1000 PB or more";
  std::size_t unit = 0;
  for (; bytes >= 1000 && unit + 1 < kUnits.size(); ++unit) bytes /= 1000;
  return fmt::format("{:.3g} {}", bytes, kUnits[unit]);
}

int core_count() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? std::max(1, CPU_COUNT(&cores)) : 1;
}

}  // namespace synth
