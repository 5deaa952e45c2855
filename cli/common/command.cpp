#include "cli/common/command.hpp"

#include <fmt/format.h>

#include <cmath>
#include <csignal>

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

/// CLI11 would take a value in square brackets for a list, and offers no way to turn that off.
void parse_literally(CLI::App& app, int argc, const char* const* argv) {
  std::vector<std::string> reversed(std::reverse_iterator(argv + argc),
                                    std::reverse_iterator(argv + std::min(1, argc)));
  for (std::string& word : reversed) {
    const std::size_t value = word.starts_with("--") ? word.find('=') + 1 : 0;
    if (word[value] == '[') word.insert(value, 1, kShield);
  }
  unshield_values(app);
  app.parse(reversed);
}

}  // namespace

Count parse_count(const std::string& flag, const std::string& text, Count least, Count most) {
  const auto value = parse_integer(text);
  if (!value || *value < least || *value > most)
    throw InputError(fmt::format("{} takes a whole number from {} to {}, not {}", flag, least, most, quote(text)));
  return *value;
}

void add_limits(CLI::App& command, Limits& limits, const std::string& default_memory) {
  add_amount(command, "--timeout", limits.seconds, true,
             fmt::format("Seconds, or 0 for no limit (default {})", limits.seconds))
      ->type_name("S");
  add_amount(command, "--memory", limits.megabytes, false, fmt::format("Megabytes (default: {})", default_memory))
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
                fmt::format("stopped: {}{}{}", name_of(stop.reason), *stop.what() == '\0' ? "" : ": ", stop.what()));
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
          parse_literally(app, argc, argv);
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
