#include "jobs/slurm.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <cmath>
#include <iostream>
#include <set>
#include <thread>

#include "base/errors.hpp"
#include "base/linear.hpp"

namespace synth {
namespace {

bool says(const Response& response, std::string_view words) { return response.text.find(words) != std::string::npos; }

/// From squeue's lines of an id, a state and a reason. Waiting for the array's own turn is no reason.
std::set<std::string> reasons_for_pending(const std::string& queue) {
  constexpr std::string_view kPending = " PENDING ";
  std::set<std::string> reasons;
  for (Lines lines(queue, "squeue"); const auto line = lines.next();) {
    if (const std::size_t state = line->find(kPending); state != std::string_view::npos)
      reasons.insert(trimmed(line->substr(state + kPending.size())));
  }
  for (const char* idle : {"None", "JobArrayTaskLimit"}) reasons.erase(idle);
  return reasons;
}

}  // namespace

Count slurm_array_limit() {
  const Response configuration = reply_to({"scontrol", "show", "config"});
  if (!configuration.succeeded) throw InputError("scontrol failed: " + printable(trimmed(configuration.text)));
  const auto words = split_words(configuration.text, "=,");
  Count most = kMostCount;
  for (std::size_t i = 0; i + 1 < words.size(); ++i) {
    if (words[i] == "MaxArraySize" || words[i] == "max_array_tasks")
      most = std::min(most, parse_integer(words[i + 1]).value_or(most));
  }
  if (most < 1) throw InputError("this Slurm has job arrays turned off");
  return most;
}

/// Slurm's limits are a little above the wrapper's, which must outlive its solver to write the result.
SlurmJob::SlurmJob(const RunLimits& limits, const Command& arguments) {
  constexpr double kSpareMegabytes = 128;
  Command submit = {"sbatch", "--parsable"};
  if (limits.seconds > 0) submit.push_back(fmt::format("--time={:.0f}", std::ceil(limits.seconds / 60) + 1));
  const bool with_memory = limits.megabytes > 0 && std::ranges::none_of(arguments, [](const std::string& word) {
                             return word.starts_with("--mem") && !word.starts_with("--mem-bind");
                           });
  const Command memory = {fmt::format("--mem={:.0f}M", (1.1 * limits.megabytes) + kSpareMegabytes)};
  Response response = reply_to(joined(with_memory ? joined(submit, memory) : submit, arguments));
  if (!response.succeeded && with_memory && says(response, "emory")) {
    std::cerr << "synth: warning: Slurm refuses " << memory[0] << ", so only synth limits the memory\n";
    response = reply_to(joined(submit, arguments));
  }
  for (Lines lines(response.text, "sbatch"); const auto line = lines.next();) {
    const auto words = split_words(*line, ";");
    if (words.empty() || words.size() > 2 || !parse_integer(words[0])) continue;
    id_ = words[0];
    cluster_ = words.size() == 2 ? words[1] : "";
  }
  if (!response.succeeded || id_.empty()) throw InputError("sbatch failed: " + printable(trimmed(response.text)));
}

Response SlurmJob::ask(const Command& command) const {
  Command whole = {"env"};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view setting = *entry;
    if (setting.starts_with("SQUEUE_") || setting.starts_with("SCANCEL_"))
      whole.push_back(fmt::format("--unset={}", setting.substr(0, setting.find('='))));
  }
  whole.push_back(command[0]);
  if (!cluster_.empty()) whole.push_back("--clusters=" + cluster_);
  whole.insert(whole.end(), command.begin() + 1, command.end());
  return reply_to(whole);
}

std::optional<std::string> SlurmJob::await(const std::function<bool()>& goes_on) const {
  constexpr int kLongestWait = 5000;
  constexpr int kStep = 100;
  constexpr int kMostFailures = 30;
  std::set<std::string> told;
  for (int waited = 0, failures = 0;; waited = std::min(waited, 10 * kLongestWait)) {
    for (const int until = waited + std::clamp(waited / 10, 3 * kStep, kLongestWait); waited < until && goes_on();
         waited += kStep)
      std::this_thread::sleep_for(std::chrono::milliseconds(kStep));
    if (!goes_on()) return std::nullopt;
    const Response queue = ask({"squeue", "--noheader", "--all", "--jobs=" + id_, "--format=%F %T %r"});
    // Slurm forgets a job some time after its end.
    if (queue.succeeded ? std::ranges::count(split_words(queue.text), id_) == 0 && !says(queue, "error")
                        : says(queue, "Invalid job id"))
      return std::nullopt;
    if (queue.succeeded && says(queue, "PartitionTimeLimit")) return "the partition allows less time than the limit";
    if (queue.succeeded && says(queue, "DependencyNeverSatisfied")) return "the jobs depend on one that has failed";
    for (const std::string& reason : reasons_for_pending(queue.text)) {
      if (told.insert(reason).second)
        std::cerr << fmt::format("synth: Slurm's job {} is pending: {}\n", id_, printable(reason));
    }
    failures = queue.succeeded && !says(queue, "error") ? 0 : failures + 1;
    if (failures == kMostFailures) return "squeue keeps failing (" + printable(trimmed(queue.text)) + ")";
  }
}

bool SlurmJob::cancel() const {
  constexpr int kTries = 5;
  for (int tried = 0; tried < kTries; ++tried) {
    if (ask({"scancel", id_}).succeeded) return true;
    std::this_thread::sleep_for(std::chrono::seconds(1));
  }
  return false;
}

}  // namespace synth
