// The check of a certificate's file, which `synth` and `synth-check` share.
#pragma once

#include "cli/common/command.hpp"
#include "strategy/check_options.hpp"
#include "strategy/findings.hpp"

namespace synth {

struct CheckRequest {
  std::string file;
  Limits limits;
  CheckOptions options;
  bool json = false;
  /// The files of the game that it must be about, if any.
  std::vector<std::string> against;
};

/// The file and the limits, and then the flags that only a plain check has.
void add_certificate_flags(CLI::App& command, CheckRequest& request);
void add_check_flags(CLI::App& command, CheckRequest& request);

/// Checks the file, and prints what `use` makes of it, all under the limits. Both return the exit code.
int with_checked(const CheckRequest& request, const std::function<std::string(const Findings&)>& use);
int check_file(const CheckRequest& request);

}  // namespace synth
