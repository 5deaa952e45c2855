// One job array on Slurm.
#pragma once

#include <functional>

#include "jobs/job.hpp"

namespace synth {

/// The most tasks in one array. Throws `InputError`.
Count slurm_array_limit();

class SlurmJob {
 public:
  /// Submits it. The arguments are sbatch's, and may override the limits. Throws `InputError`.
  SlurmJob(const RunLimits& limits, const Command& arguments);

  /// Until it has ended, or `goes_on` says no. It tells each reason for pending once. Returns why it gave up, if it
  /// did.
  [[nodiscard]] std::optional<std::string> await(const std::function<bool()>& goes_on) const;
  /// Returns whether Slurm took the request.
  [[nodiscard]] bool cancel() const;

 private:
  /// With the job's cluster, and without the filters that the environment may set.
  [[nodiscard]] Response ask(const Command& command) const;

  std::string id_;
  std::string cluster_;
};

}  // namespace synth
