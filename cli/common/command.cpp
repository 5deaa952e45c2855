#include "cli/common/command.hpp"

#include <fmt/format.h>

#include <cmath>
#include <csignal>

#include "base/budget.hpp"
#include "base/json.hpp"
#include "base/threads.hpp"

namespace synth {
namespace {

CLI::Option* add_amount(CLI::App& command, const std::string& name, double& target, bool may_be_zero,
                        const std::string& help) {
  const auto store = [&target, name, may_be_zero](const std::string& text) {
    constexpr double kMost = 1e9;
    char* end = nullptr;
    target = std::strtod(text.c_str(), &end);
    if (text.empty() || *end != '\0' || std::isnan(target) || target < 0 || target > kMost ||
        (target == 0 && !may_be_zero)) {
      throw InputError(fmt::format("{} takes a number {} 0, up to {:.0f}, not {}", name, may_be_zero ? "from" : "above",
                                   kMost, quote(text)));
    }
  };
  return command.add_option_function<std::string>(name, store, help);
}

constexpr char kShield = '\x01';

void unshield_values(CLI::App& command) {
  for (CLI::Option* option : command.get_options()) {
    if (option->get_expected_min() > 0)
      option->transform([](std::string word) { return word.erase(0, word.starts_with(kShield) ? 1 : 0); });
  }
  for (CLI::App* inner : command.get_subcommands({})) unshield_values(*inner);
}

}  // namespace

/// CLI11 would take a value in square brackets for a list, and offers no way to turn that off.
void parse_literally(CLI::App& app, const std::vector<std::string>& words) {
  std::vector<std::string> reversed(words.rbegin(), words.rend() - (words.empty() ? 0 : 1));
  for (std::string& word : reversed) {
    const std::size_t value = word.starts_with("--") ? word.find('=') + 1 : 0;
    if (word[value] == '[') word.insert(value, 1, kShield);
  }
  unshield_values(app);
  app.parse(reversed);
}

CLI::Option* add_text(CLI::App& command, const std::string& name, std::optional<std::string>& target,
                      const std::string& type, const std::string& help) {
  const auto store = [&target](const std::string& text) { target = text; };
  return command.add_option_function<std::string>(name, store, help)->type_name(type);
}

void add_limits(CLI::App& command, double& seconds, double& megabytes, const std::string& default_memory) {
  add_amount(command, "--timeout", seconds, true, fmt::format("Seconds, or 0 for no limit (default {})", seconds))
      ->type_name("S");
  add_amount(command, "--memory", megabytes, false, fmt::format("Megabytes (default: {})", default_memory))
      ->type_name("MB");
}

void add_threads(CLI::App& command, int& threads) {
  constexpr int kMostThreads = 1024;
  threads = core_count();
  add_count(command, "--threads", threads, "Threads (default: every core)", 1, kMostThreads);
}

int report_failures(const Task& task, bool json) {
  const auto fail = [&](int code, const std::string& cause) {
    if (json) std::cout << dump({{"answer", nullptr}, {"checked", false}, {"error", cause}}) << '\n';
    std::cerr << "synth: " << cause << '\n';
    return code;
  };
  try {
    const int code = task();
    if (!std::cout.flush()) throw InputError("cannot write to standard output");
    return code;
  } catch (const Refusal& refusal) {
    return fail(kExitRefused, std::string("the certificate is refused: ") + refusal.what());
  } catch (const Stopped& stop) {
    return fail(unknown_exit_code(),
                fmt::format("stopped: {}{}{}", name_of(stop.reason),
                            stop.reason == Reason::kNone || *stop.what() == '\0' ? "" : ": ", stop.what()));
  } catch (const std::bad_alloc&) {
    return fail(kExitUnknown, "stopped: memory");
  } catch (const std::exception& error) {
    return fail(kExitBadInput, error.what());
  }
}

int run_command_line(CLI::App& app, const Task& task, int argc, const char* const* argv) {
  // A write past the limit on file sizes then fails like any other.
  std::ignore = std::signal(SIGXFSZ, [](int /*signal*/) {});
  const bool json = std::any_of(argv, argv + argc, [](std::string_view word) { return word == "--json"; });
  return report_failures(
      [&] {
        try {
          parse_literally(app, std::vector<std::string>(argv, argv + argc));
        } catch (const CLI::Success& request) {
          return app.exit(request);
        } catch (const CLI::ParseError& error) {
          const std::string cause = printable(error.what());
          throw InputError(cause.substr(cause.starts_with("synth: ") ? cause.find(' ') + 1 : 0) + " (see --help)");
        }
        return task();
      },
      json);
}

}  // namespace synth
