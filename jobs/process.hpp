// Starting programs without a shell, and the words of a command.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace synth {

using Command = std::vector<std::string>;

/// Splits as a shell would, with its quotes and backslashes, and expands nothing. Throws `InputError`.
Command split_command(std::string_view text);
/// The reverse: a line that a shell reads as exactly these words.
std::string shell_line(const Command& command);

/// The program's absolute path, looked up on PATH unless it has a slash. Throws `InputError`.
std::string find_program(const std::string& name);
std::string this_program();

struct Launch {
  /// Descriptors. Input defaults to nothing, and the others to this process's own.
  int output = -1;
  int errors = -1;
  /// The signal that it gets if this thread dies first.
  int on_orphan = 0;
};

/// Starts the command in a process group of its own. If it cannot be run, it exits 127.
pid_t launch(const Command& command, const Launch& how);

struct Response {
  bool succeeded = false;
  /// Its output and its errors.
  std::string text;
};
/// Runs the command to its end.
Response reply_to(const Command& command);

/// From the call on, SIGINT, SIGTERM and SIGHUP are only noted.
void note_stop_signals();
/// The signal, or 0.
int stop_signal();

}  // namespace synth
