#include "jobs/verdict_reader.hpp"

#include <sys/wait.h>

#include "base/text.hpp"

namespace synth {

void VerdictReader::feed(std::string_view output) {
  constexpr std::size_t kLongestLine = 80;
  while (!output.empty()) {
    const std::size_t end = output.find('\n');
    line_ += output.substr(0, std::min(end, kLongestLine - line_.size()));
    if (end == std::string_view::npos) return;
    end_line();
    output.remove_prefix(end + 1);
  }
}

void VerdictReader::end_line() {
  const std::string line = lower_case(line_);
  line_.clear();
  if (line.empty() || std::string_view("sru").find(line[0]) == std::string_view::npos) return;
  std::vector<std::string_view> words = split_words(line);
  const bool marked = words.size() > 1 && (words[0] == "s" || words[0] == "r");
  if (marked) words.erase(words.begin());
  const bool qdimacs = marked && words.size() > 1 && words[0] == "cnf";
  if (!qdimacs && words.size() != 1) return;
  said_true_ =
      said_true_ || (qdimacs ? words[1] == "1" : words[0] == "sat" || words[0] == "satisfiable" || words[0] == "true");
  said_false_ = said_false_ ||
                (qdimacs ? words[1] == "0" : words[0] == "unsat" || words[0] == "unsatisfiable" || words[0] == "false");
}

VerdictReader::Reading VerdictReader::finish(int status) {
  end_line();
  if (WIFSIGNALED(status)) return {std::nullopt, "killed by signal " + std::to_string(WTERMSIG(status))};
  const int code = WEXITSTATUS(status);
  if (code != 0 && code != kExitTrue && code != kExitFalse) return {std::nullopt, "exit code " + std::to_string(code)};
  const bool yes = said_true_ || code == kExitTrue;
  const bool no = said_false_ || code == kExitFalse;
  if (yes == no) return {std::nullopt, yes ? "it gave both verdicts" : "it gave no verdict"};
  return {yes, ""};
}

}  // namespace synth
