// Counts and times of the work on a question, for --stats.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>

namespace synth {

struct Stats {
  std::atomic<std::int64_t> positions = 0;
  std::atomic<std::int64_t> solver_calls = 0;
  std::atomic<double> checking = 0;
  std::atomic<double> playing = 0;
};

/// Of the whole process.
inline Stats& stats() {
  static Stats all;
  return all;
}

/// Adds the seconds of its life to a total.
class Stopwatch {
 public:
  explicit Stopwatch(std::atomic<double>& total) : total_(total) {}
  ~Stopwatch() { total_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;

 private:
  std::atomic<double>& total_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace synth
