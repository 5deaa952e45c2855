// Where jobs run. Each back end starts the same wrapper, `synth bench job PLAN N`, which always exits 0,
// or a lane of those.
#pragma once

#include <functional>

#include "jobs/job.hpp"

namespace synth {

enum class Engine : std::uint8_t { kLocal, kParallel, kSlurm };

struct Dispatch {
  Engine engine = Engine::kLocal;
  /// How many at once, on all machines together. By default 1 here, and the engine's own choice elsewhere.
  std::optional<int> jobs;
  /// For GNU parallel or sbatch.
  std::vector<std::string> arguments;
  /// The memory to reserve for a job that keeps to a limit by itself.
  double megabytes = 0;
};

/// What Slurm and its jobs print goes to this file, in the folder of the jobs.
inline constexpr std::string_view kSlurmLog = "slurm.log";

/// Throws `InputError` where the engine's programs are missing.
void require_engine(const Dispatch& dispatch);

/// Those whose result is there.
Count finished_jobs(const std::vector<Job>& jobs);

/// Runs the jobs until all have ended, or `goes_on` says no, which ends the rest. That is asked many times a second.
void run_jobs(const std::vector<Job>& jobs, const RunLimits& limits, const Dispatch& dispatch, const Path& folder,
              const std::function<bool()>& goes_on);

}  // namespace synth
