#include "cli/common/supervisor.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <future>
#include <iostream>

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

/// Shows progress on a terminal. Returns false where the work overruns its budget.
bool await(const std::future<void>& work, const Budget& budget) {
  constexpr auto kTick = std::chrono::milliseconds(50);
  constexpr int kTicksOfGrace = 8;
  const bool terminal = isatty(STDERR_FILENO) != 0;
  int overrun = 0;
  while (work.wait_for(kTick) != std::future_status::ready && overrun <= kTicksOfGrace) {
    if (budget.stopped() != Reason::kNone && !Budget::Reprieve::any())
      overrun += budget.stopped() == Reason::kMemory ? 3 : 1;
    if (terminal && budget.elapsed() > 1)
      std::cerr << fmt::format("\r\033[K{:.0f} s: {}", budget.elapsed(), budget.activity()) << std::flush;
  }
  if (terminal && budget.elapsed() > 1) std::cerr << "\r\033[K" << std::flush;
  return overrun <= kTicksOfGrace;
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

}  // namespace synth
