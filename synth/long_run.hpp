// How a search outlives its process, and shares its work with others.
#pragma once

#include <functional>

#include "base/json.hpp"

namespace synth {

/// One search, for jobs to work on.
struct SharedTask {
  /// Where its chunks are.
  Path folder;
  /// The bounded question that it decides.
  Json question;
  /// A job makes this file once it has saved the answer.
  Path done;
};

/// A job has nothing left to do.
struct JobFinished : std::exception {};

struct LongRun {
  /// Each search has a folder in it.
  Path folder;
  /// Runs jobs until the task is done or they have all ended. Null where the search is not split.
  std::function<void(const SharedTask&)> run_jobs;
  /// Where this process is one of so many jobs: the task's folder. `JobFinished` is thrown once that is done.
  Path own_task;
  int jobs = 1;
};

}  // namespace synth
