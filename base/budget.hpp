// Limits on time and memory. A watchdog thread raises the flag that `poll` looks at.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "base/poll.hpp"

namespace synth {

inline constexpr double kMegabyte = 1024.0 * 1024.0;

class Budget : public StopFlag {
 public:
  /// Zero seconds is no time limit. Zero megabytes is three quarters of what the machine allows.
  Budget(double seconds, double megabytes);
  ~Budget();
  Budget(const Budget&) = delete;
  Budget& operator=(const Budget&) = delete;

  [[nodiscard]] double bytes() const { return bytes_; }
  [[nodiscard]] double elapsed() const;
  /// How long the memory may go unwatched: the time in which the fastest work could fill it, or else a millisecond.
  [[nodiscard]] double seconds_to_fill() const;

  /// What the work is doing now, for a progress line.
  void set_activity(std::string text);
  [[nodiscard]] std::string activity() const;

  /// Puts the calling thread under a budget, which may be null, for the life of the scope.
  class Scope {
   public:
    explicit Scope(Budget* budget) : outer_(current()) { watched = budget; }
    ~Scope() { watched = outer_; }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    Budget* outer_;
  };
  static Budget* current() { return static_cast<Budget*>(watched); }

  /// While one lives, a process whose budget has run out waits for its work to end, as that has things to save.
  class Reprieve {
   public:
    Reprieve() { ++reprieves_; }
    ~Reprieve() { --reprieves_; }
    Reprieve(const Reprieve&) = delete;
    Reprieve& operator=(const Reprieve&) = delete;

    static bool any() { return reprieves_ > 0; }
  };

  /// For work that cannot poll. Once the calling thread's budget has run out, the watchdog calls
  /// `ring` again and again, for the life of the alarm.
  class Alarm {
   public:
    explicit Alarm(std::function<void()> ring);
    ~Alarm();
    Alarm(const Alarm&) = delete;
    Alarm& operator=(const Alarm&) = delete;

   private:
    Budget* budget_ = current();
    std::function<void()> ring_;
  };

 private:
  void watch();

  static inline std::atomic<int> reprieves_ = 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double seconds_;
  double bytes_;
  mutable std::mutex mutex_;
  std::condition_variable wake_;
  bool finished_ = false;
  std::string activity_;
  std::vector<const std::function<void()>*> alarms_;
  std::thread watchdog_;
};

/// Runs the work under a time limit of its own, of which 0 is none, inside the calling thread's budget.
void within_seconds(double seconds, const std::function<void()>& work);

void announce(std::string activity);

double resident_bytes();

/// The bytes that the calling thread's budget has not used yet.
double spare_memory();

/// Throws `Stopped`, with the estimate, where `bytes` more would not fit.
void require_memory(double bytes, std::string_view what);

/// "3.2 GB" and the like.
std::string format_bytes(double bytes);

/// The cores that this process may use.
int core_count();

}  // namespace synth
