// How work is stopped: something raises a flag, and every long loop calls `poll`.
#pragma once

#include <atomic>

#include "base/errors.hpp"

namespace synth {

class StopFlag {
 public:
  /// The first reason stands. Safe in a signal handler.
  void stop(Reason why) {
    Reason none = Reason::kNone;
    reason_.compare_exchange_strong(none, why);
  }
  [[nodiscard]] Reason stopped() const { return reason_.load(std::memory_order_relaxed); }

  /// That of the calling thread, or null. Each flag is a `Budget`'s.
  static inline thread_local StopFlag* watched = nullptr;

 protected:
  StopFlag() = default;

 private:
  std::atomic<Reason> reason_ = Reason::kNone;
};

/// Throws `Stopped` once the calling thread's flag is raised.
inline void poll() {
  const StopFlag* flag = StopFlag::watched;
  if (flag != nullptr && flag->stopped() != Reason::kNone) throw Stopped(flag->stopped());
}

}  // namespace synth
