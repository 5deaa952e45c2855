#include "cli/common/supervisor.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <future>
#include <iostream>

#include "api/common/report.hpp"
#include "base/json.hpp"
#include "cli/common/command.hpp"

namespace synth {
namespace {

std::atomic<Budget*> interruptible = nullptr;
std::atomic<int> last_signal = 0;

void on_stop_signal(int number) {
  last_signal = number;
  if (Budget* budget = interruptible) budget->stop(Reason::kInterrupted);
}

/// Sends SIGINT and SIGTERM to a budget, for the life of the object.
class SignalsTo {
 public:
  explicit SignalsTo(Budget& budget)
      : outer_(interruptible.exchange(&budget)),
        on_interrupt_(std::signal(SIGINT, on_stop_signal)),
        on_terminate_(std::signal(SIGTERM, on_stop_signal)) {}
  ~SignalsTo() {
    std::ignore = std::signal(SIGINT, on_interrupt_);
    std::ignore = std::signal(SIGTERM, on_terminate_);
    interruptible = outer_;
  }
  SignalsTo(const SignalsTo&) = delete;
  SignalsTo& operator=(const SignalsTo&) = delete;

 private:
  Budget* outer_;
  void (*on_interrupt_)(int);
  void (*on_terminate_)(int);
};

/// Gives work whose budget has run out a moment to end by itself, unless it goes on taking memory.
class Grace {
 public:
  explicit Grace(const Budget& budget) : budget_(budget) {}

  bool is_over() {
    constexpr double kSeconds = 0.4;
    constexpr double kShareOfMemory = 0.02;
    if (budget_.stopped() == Reason::kNone || Budget::Reprieve::any()) {
      start_ = budget_.elapsed();
      most_bytes_ = 0;
      return false;
    }
    const double resident = resident_bytes();
    if (most_bytes_ == 0)
      most_bytes_ = std::max(resident, budget_.bytes()) + (kShareOfMemory * budget_.bytes()) + kMegabyte;
    return budget_.elapsed() > start_ + kSeconds || resident > most_bytes_;
  }

 private:
  const Budget& budget_;
  double start_ = 0;
  double most_bytes_ = 0;
};

/// Shows progress on a terminal. Returns false where the work overruns its budget.
bool await(const std::future<void>& work, const Budget& budget) {
  constexpr double kTick = 0.05;
  const bool terminal = isatty(STDERR_FILENO) != 0;
  double next_line = 1;
  bool ended = false;
  for (Grace grace(budget); !ended && !grace.is_over();) {
    const std::chrono::duration<double> wait(std::min(kTick, budget.seconds_to_fill()));
    ended = work.wait_for(wait) == std::future_status::ready;
    if (!terminal || budget.elapsed() < next_line) continue;
    next_line = budget.elapsed() + kTick;
    std::cerr << fmt::format("\r\033[K{:.0f} s: {}", budget.elapsed(), budget.activity()) << std::flush;
  }
  if (next_line > 1) std::cerr << "\r\033[K" << std::flush;
  return ended;
}

}  // namespace

int supervise(const Limits& limits, const std::function<void()>& work,
              const std::function<int(const Stopped&, double)>& conclude) {
  Budget budget(limits.seconds, limits.megabytes);
  const SignalsTo signals(budget);
  std::future<void> running = std::async(std::launch::async, [&] {
    const Budget::Scope scope(&budget);
    work();
  });
  const auto finish = [&](const Stopped& stop) {
    Budget unlimited(0, std::numeric_limits<float>::max());
    const Budget::Scope scope(&unlimited);
    const SignalsTo further(unlimited);
    return conclude(stop, budget.elapsed());
  };
  if (!await(running, budget)) {
    const int code = report_failures([&] { return finish(Stopped(budget.stopped())); }, false);
    std::cout.flush();
    _exit(code);
  }
  try {
    running.get();
  } catch (const Stopped& stop) {
    return finish(stop);
  } catch (const std::bad_alloc&) {
    return finish(Stopped(Reason::kMemory));
  }
  return finish(Stopped(Reason::kNone));
}

int unknown_exit_code() { return last_signal != 0 ? kExitSignal + last_signal : kExitUnknown; }

int report_stop(const Stopped& stop, double seconds, bool json) {
  const Findings nothing{.reason = stop.reason, .detail = stop.what()};
  std::cout << (json ? dump(findings_json(nothing, std::nullopt, seconds)) + "\n" : findings_text(nothing, seconds));
  return unknown_exit_code();
}

}  // namespace synth
