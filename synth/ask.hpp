// From a question to a checked answer.
#pragma once

#include <functional>
#include <limits>

#include "solvers/sat.hpp"
#include "strategy/check_options.hpp"
#include "strategy/findings.hpp"
#include "synth/long_run.hpp"

namespace synth {

enum class Method : std::uint8_t { kAuto, kQbf, kTemplate, kSearch, kAttractor };

struct Settings {
  Method method = Method::kAuto;
  /// By default CaDiCaL for finite games, and Z3 over whole numbers and reals.
  std::optional<Backend> solver;
  /// Its threads and seed are the engines' too.
  CheckOptions check;
  /// A proof is checked as it is read back from its bytes, in this encoding.
  Encoding encoding = Encoding::kQuickly;
  /// With --checkpoint.
  std::optional<LongRun> long_run;
  /// The positions that one search of compiled rules may see. A schedule lowers it for a short try.
  double patience = std::numeric_limits<double>::infinity();
  /// A proof of a nimber then has that after each first move too.
  bool with_options = false;
};

using Publish = std::function<void(const Findings&)>;

/// Works under the calling thread's budget. `publish` sees each checked bound as it is found.
/// Throws `InputError` for settings that do not suit the question, and `Refusal` if a proof fails its check.
Findings ask(const Question& question, const Settings& settings, const Publish& publish = nullptr);

}  // namespace synth
