// One run of one solver on one instance, under limits that cover its whole process tree.
#pragma once

#include "base/json.hpp"
#include "jobs/process.hpp"

namespace synth {

inline constexpr int kResultsFormat = 1;

struct RunLimits {
  /// Zero is no limit.
  double seconds = 60;
  double megabytes = 0;
  friend bool operator==(const RunLimits&, const RunLimits&) = default;
};

struct Job {
  Command command;
  Path result;
};

/// Jobs as a file, from which any machine that sees it can run the n-th.
void save_plan(const Path& path, const std::vector<Job>& jobs, const RunLimits& limits);

/// Runs the job, unless its result is there already. A signal stops it, and then it writes nothing.
/// This process must have no other children: it ends all that it has.
void run_planned_job(const Path& plan, Count index);

/// Runs, one after another, each of the plan's first `size` jobs that no other lane has taken.
void run_planned_lane(const Path& plan, Count size);

}  // namespace synth
