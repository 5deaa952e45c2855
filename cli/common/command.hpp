// What the subcommands share: exit codes, option parsing, and the report of a failure.
#pragma once

#include <CLI/CLI.hpp>

#include "api/common/values.hpp"
#include "cli/common/supervisor.hpp"

namespace synth {

inline constexpr int kExitRefused = 1;
inline constexpr int kExitBadInput = 2;
inline constexpr int kExitUnknown = 3;
inline constexpr int kExitSignal = 128;

/// The chosen subcommand leaves its work here, to run once the whole line is parsed.
using Task = std::function<int()>;

/// Parses the line, and then runs the task that it has chosen.
int run_command_line(CLI::App& app, const Task& task, int argc, const char* const* argv);

/// Turns each kind of failure into its message and exit code.
int report_failures(const Task& task, bool json);

/// The first word is the command's own name. Throws `CLI::Error`.
void parse_literally(CLI::App& app, const std::vector<std::string>& words);

CLI::Option* add_text(CLI::App& command, const std::string& name, std::optional<std::string>& target,
                      const std::string& type, const std::string& help);

/// A whole number in decimal. `target` is an integer, or an optional one.
template <class Target>
CLI::Option* add_count(CLI::App& command, const std::string& name, Target& target, const std::string& help,
                       Count least = 0, Count most = kMostCount) {
  const auto store = [&target, name, least, most](const std::string& text) {
    target = static_cast<std::remove_cvref_t<decltype(*std::optional(target))>>(parse_count(name, text, least, most));
  };
  return command.add_option_function<std::string>(name, store, help)->type_name("N");
}

/// One of `words` such as "json|packed". `target` gets the word's place in the list, as its own type.
template <class Choice>
CLI::Option* add_choice(CLI::App& command, const std::string& name, Choice& target, const std::string& words,
                        const std::string& help) {
  const auto store = [&target, name, words](const std::string& text) {
    target = static_cast<Choice>(parse_choice(name, text, words));
  };
  return command.add_option_function<std::string>(name, store, help)->type_name(words);
}

void add_limits(CLI::App& command, double& seconds, double& megabytes,
                const std::string& default_memory = "three quarters of the machine's");
void add_threads(CLI::App& command, int& threads);

}  // namespace synth
