// Reads a solver's verdict from its output and its exit code, in bounded memory.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace synth {

/// As SAT and QBF solvers exit.
inline constexpr int kExitTrue = 10;
inline constexpr int kExitFalse = 20;

class VerdictReader {
 public:
  void feed(std::string_view output);

  struct Reading {
    std::optional<bool> answer;
    /// Why there is none.
    std::string fault;
  };
  /// `status` is as `waitpid` gives it.
  Reading finish(int status);

 private:
  void end_line();

  std::string line_;
  bool said_true_ = false;
  bool said_false_ = false;
};

}  // namespace synth
