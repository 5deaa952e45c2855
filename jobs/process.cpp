#include "jobs/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace synth {
namespace {

volatile std::sig_atomic_t noted_signal = 0;

bool is_program(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

}  // namespace

Command split_command(std::string_view text) {
  Command words;
  bool in_word = false;
  char open_quote = '\0';
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (open_quote == '\0' && std::string_view(" \t\r\n").find(c) != std::string_view::npos) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    const bool escapes = c == '\\' && i + 1 < text.size() &&
                         (open_quote == '\0' || (open_quote == '"' && std::string_view("\"\\$`").find(text[i + 1]) !=
                                                                          std::string_view::npos));
    if (escapes) {
      words.back() += text[++i];
    } else if (c == open_quote) {
      open_quote = '\0';
    } else if (open_quote == '\0' && (c == '\'' || c == '"')) {
      open_quote = c;
    } else {
      words.back() += c;
    }
  }
  if (open_quote != '\0') throw InputError("the command " + quote(text) + " has a quote that is not closed");
  if (words.empty()) throw InputError("a command is empty");
  return words;
}

std::string shell_line(const Command& command) {
  std::string line;
  for (const std::string& word : command) {
    line += line.empty() ? "'" : " '";
    for (const char c : word) line += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
    line += '\'';
  }
  return line;
}

std::string find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) {
    if (!is_program(name)) throw InputError(quote(name) + " is not a program that can be run");
    return std::filesystem::absolute(name).lexically_normal().string();
  }
  const char* path = std::getenv("PATH");
  for (std::string_view rest = path != nullptr ? path : ""; !rest.empty();) {
    const std::string_view folder = rest.substr(0, rest.find(':'));
    if (is_program(Path(folder) / name)) return std::filesystem::absolute(Path(folder) / name).string();
    rest.remove_prefix(std::min(rest.size(), folder.size() + 1));
  }
  throw InputError("the program " + quote(name) + " is not on PATH");
}

std::string this_program() { return std::filesystem::read_symlink("/proc/self/exe").string(); }

pid_t launch(const Command& command, const Launch& how) {
  constexpr int kCannotRun = 127;
  Command copy = command;
  std::vector<char*> words;
  for (std::string& word : copy) words.push_back(word.data());
  words.push_back(nullptr);
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) throw InputError("the system refused to start " + quote(command[0]));
  if (child > 0) return child;
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, how.on_orphan);
  if (getppid() != parent) _exit(kCannotRun);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  if (how.output >= 0) dup2(how.output, STDOUT_FILENO);
  if (how.errors >= 0) dup2(how.errors, STDERR_FILENO);
  execvp(words[0], words.data());
  _exit(kCannotRun);
}

Response reply_to(const Command& command) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw InputError("the system refused a pipe");
  const pid_t child = launch(command, {.output = ends[1], .errors = ends[1]});
  close(ends[1]);
  std::string output;
  std::array<char, 4096> block{};
  for (ssize_t got = 0; (got = read(ends[0], block.data(), block.size())) > 0;) output.append(block.data(), got);
  close(ends[0]);
  int status = 0;
  waitpid(child, &status, 0);
  return {status == 0, output};
}

void note_stop_signals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP})
    std::ignore = std::signal(number, [](int caught) { noted_signal = caught; });
}

int stop_signal() { return noted_signal; }

}  // namespace synth
