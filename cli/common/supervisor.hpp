// Limits, signals and the progress line, around a command's work.
#pragma once

#include <functional>

#include "base/budget.hpp"

namespace synth {

struct Limits {
  double seconds = 60;
  /// Zero is the default share of the machine.
  double megabytes = 0;
};

/// Runs `work` under the limits, and then `conclude`, which returns the exit code and gets the reason if
/// `work` was stopped. Should `work` not end promptly once stopped, `conclude` runs beside it and the
/// process exits. `conclude` has a budget of its own with no limits, which a further signal stops.
int supervise(const Limits& limits, const std::function<void()>& work,
              const std::function<int(const Stopped&, double seconds)>& conclude);

/// An object that lasts until the process ends, and is not destroyed even then: freeing a large game takes seconds,
/// which no limit would cover.
template <class Type>
Type& never_freed() {
  static Type* const kept = new Type();
  return *kept;
}

/// 130 or 143 after a signal, and otherwise 3.
int unknown_exit_code();
/// Prints that a limit or a signal came before any result, and returns the exit code.
int report_stop(const Stopped& stop, double seconds, bool json);

}  // namespace synth
