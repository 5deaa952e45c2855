// What the subcommands share: exit codes, option parsing, and the report of a failure.
#pragma once

#include <CLI/CLI.hpp>

#include "base/text.hpp"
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

/// Throws `InputError`, naming the flag.
Count parse_count(const std::string& flag, const std::string& text, Count least, Count most);

/// A whole number in decimal. `target` is an integer, or an optional one.
template <class Target>
CLI::Option* add_count(CLI::App& command, const std::string& name, Target& target, const std::string& help,
                       Count least = 0, Count most = kMostCount) {
  const auto store = [&target, name, least, most](const std::string& text) {
    target = static_cast<std::remove_cvref_t<decltype(*std::optional(target))>>(parse_count(name, text, least, most));
  };
  return command.add_option_function<std::string>(name, store, help)->type_name("N");
}

/// One of a few words, in any case. `target` gets the word's place in the list, as its own type.
template <class Choice, class Target>
CLI::Option* add_choice(CLI::App& command, const std::string& name, Target& target,
                        const std::vector<std::string>& words, const std::string& help) {
  const std::string list = CLI::detail::join(words, "|");
  const auto store = [&target, name, words, list](const std::string& text) {
    const auto found = std::ranges::find(words, lower_case(text));
    if (found == words.end()) throw InputError(name + " takes " + list + ", not " + quote(text));
    target = static_cast<Choice>(found - words.begin());
  };
  return command.add_option_function<std::string>(name, store, help)->type_name(list);
}

void add_limits(CLI::App& command, Limits& limits,
                const std::string& default_memory = "three quarters of the machine's");
void add_threads(CLI::App& command, int& threads);

}  // namespace synth
