#include "api/saved_table.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/file.h>
#include <unistd.h>

#include <iostream>
#include <random>

#include "api/long_run.hpp"
#include "base/budget.hpp"
#include "base/sha256.hpp"

namespace synth {
namespace {

/// Named by its values, so that a table with wider ranges finds it again.
Path entry_file(const Path& folder, const Json& chosen) {
  std::vector<std::string> values;
  for (const Json& value : chosen) values.push_back(dump(value));
  return folder / "entries" / fmt::format("at_{}.json", fmt::join(values, "_"));
}

/// All that an entry's answer depends on, but for its own values.
Json table_label(const Entries& entries, const Enquiry& enquiry) {
  const QuestionFlags pattern = entries.pattern();
  Json values = pattern.values;
  for (const Option& option : pattern.row().options) {
    if (option.kind == Option::Kind::kFile) values.erase(std::string(option.key));
  }
  Json files = Json::array();
  for (const SourceFile& source : pattern.sources)
    files.push_back({{"extension", Path(source.name).extension().string()}, {"sha256", sha256_of_text(source.text)}});
  return {{"table", values},
          {"files", files},
          {"after", enquiry.after},
          {"winner", enquiry.winner},
          {"moves", enquiry.moves}};
}

/// What may decide an entry that has stayed unknown.
Json effort_of(const Enquiry& enquiry) {
  return {{"timeout", enquiry.seconds},
          {"memory", enquiry.megabytes},
          {"method", enquiry.method},
          {"solver", or_null(enquiry.solver)},
          {"seed", enquiry.seed}};
}

Json json_in_file(const Path& path) {
  Json json;
  read_json_file(path, [&](std::istream& in) { json = parse_json(in); });
  return json;
}

/// Throws `InputError`, with the file's name, unless it is the saved entry of those values.
Json saved_entry(const Path& file, const Json& chosen) {
  Json json;
  read_json_file(file, [&](std::istream& in) {
    json = parse_json(in);
    const Field saved(json, "the saved entry");
    require_format(saved, kCheckpointFormat);
    saved.allow_only({"format", "decided", "effort", "entry"});
    const bool is_checked = !saved["decided"].boolean() || saved["entry"]["checked"].boolean();
    if (saved["entry"]["set"].json() != chosen || !json["entry"].contains("answer") || !is_checked)
      throw InputError("this is not the entry that its name says: remove it");
  });
  return json;
}

class TableRound {
 public:
  TableRound(const Entries& entries, const Enquiry& enquiry, const Path& folder,
             const std::function<void(const Json&, bool)>& each)
      : entries_(entries),
        enquiry_(enquiry),
        each_(each),
        folder_(std::filesystem::absolute(folder)),
        round_(folder_ / fmt::format("jobs-{:08x}", std::random_device()())) {}

  /// Returns whether every entry is saved. The round's folder stays, with its logs, where a job has died.
  bool run() {
    make_folder(folder_ / "entries");
    const std::vector<Job> jobs = jobs_left();
    if (!jobs.empty()) dispatch(jobs);
    collect(true);
    std::error_code ignored;
    if (dead_ == 0) std::filesystem::remove_all(round_, ignored);
    if (bad_input_) throw InputError(*bad_input_);
    poll();
    if (dead_ == 0) return true;
    const std::string message = fmt::format("{} ended with no result: {}. The logs are in {}", plural(dead_, "job"),
                                            failure_, printable(round_.string()));
    if (dead_ == entries_.size()) throw InputError(message);
    std::cerr << "synth: warning: " << message << '\n';
    return false;
  }

 private:
  [[nodiscard]] Path result_of(Count index) const { return round_ / fmt::format("{}.json", index); }

  /// An unknown entry is tried again where the limits or the method have changed.
  [[nodiscard]] std::vector<Job> jobs_left() const {
    const std::set<std::string> saved = names_in(folder_ / "entries");
    std::vector<Job> jobs;
    for (Count index = 0; index < entries_.size(); ++index, poll()) {
      const Json chosen = entries_.chosen(index);
      if (const Path file = entry_file(folder_, chosen); saved.contains(file.filename())) {
        Json json = saved_entry(file, chosen);
        if (json["decided"] == true || json["effort"] == effort_of(enquiry_)) continue;
        std::filesystem::remove(file);
      }
      jobs.push_back({{this_program(), "bench", "entry", (round_ / "task.json").string(), std::to_string(index)},
                      result_of(index)});
    }
    return jobs;
  }

  /// The task holds the game's text, so the file may change, or be out of a job's reach.
  void write_task(double megabytes) const {
    Json sources = Json::array();
    for (const SourceFile& source : entries_.given().sources) sources.push_back({source.name, source.text});
    make_folder(round_);
    write_text(round_ / "task.json", dump({{"values", entries_.given().values},
                                           {"sources", sources},
                                           {"after", enquiry_.after},
                                           {"winner", enquiry_.winner},
                                           {"moves", enquiry_.moves},
                                           {"effort", effort_of(enquiry_)},
                                           {"memory", megabytes},
                                           {"threads", enquiry_.splits() ? 1 : enquiry_.threads}}));
  }

  void dispatch(const std::vector<Job>& jobs) {
    // A job keeps to its own time limit. This one is for a job that hangs, and tells Slurm what to reserve.
    constexpr double kSpareSeconds = 30;
    Dispatch filled = enquiry_.dispatch;
    filled.megabytes = enquiry_.megabytes;
    if (filled.engine == Engine::kLocal) {
      filled.jobs = filled.jobs.value_or(1);
      if (filled.megabytes == 0) filled.megabytes = Budget::current()->bytes() / kMegabyte / *filled.jobs;
    }
    write_task(filled.megabytes);
    const Budget::Reprieve until_the_jobs_are_cancelled;
    try {
      run_jobs(jobs, {.seconds = enquiry_.seconds == 0 ? 0 : enquiry_.seconds + kSpareSeconds}, filled, round_,
               [&] { return goes_on(); });
    } catch (const InputError& error) {
      failure_ = error.what();
    }
  }

  [[nodiscard]] bool is_stopped() const { return bad_input_ || Budget::current()->stopped() != Reason::kNone; }

  bool goes_on() {
    constexpr double kLeastRest = 0.05;
    constexpr double kRestForWork = 9;
    const Budget& budget = *Budget::current();
    if (const double start = budget.elapsed(); start >= next_look_) {
      try {
        collect(false);
      } catch (const InputError& error) {
        bad_input_ = error.what();
      }
      next_look_ = budget.elapsed() + std::max(kLeastRest, kRestForWork * (budget.elapsed() - start));
    }
    return !is_stopped();
  }

  /// Passes on the entries in order, up to the first whose job may still save it.
  void collect(bool jobs_have_ended) {
    // A job saves its entry before its result is written, so the results are listed first.
    const std::set<std::string> results = names_in(round_);
    const std::set<std::string> saved = names_in(folder_ / "entries");
    announce(fmt::format("{} saved, of a table of {}", saved.size(), entries_.size()));
    for (; next_ < entries_.size() && !bad_input_; ++next_) {
      const Json chosen = entries_.chosen(next_);
      const bool has_result = results.contains(result_of(next_).filename());
      if (const Path file = entry_file(folder_, chosen); saved.contains(file.filename())) {
        const Json json = saved_entry(file, chosen);
        each_(json["entry"], json["decided"] == true);
      } else if (!jobs_have_ended && !has_result) {
        return;
      } else if (!is_stopped()) {
        report_death(chosen, has_result ? json_in_file(result_of(next_)) : Json::object());
      }
    }
  }

  void report_death(const Json& chosen, const Json& result) {
    constexpr std::string_view kPrefix = "synth: ";
    const std::string output = trimmed(result.value("output", ""));
    if (result.value("fault", "") == "exit code 2" && output.starts_with(kPrefix)) {
      bad_input_ = output.substr(kPrefix.size());
      return;
    }
    ++dead_;
    if (!result.empty()) failure_ = printable(trimmed(result.value("fault", "out of time") + " " + output));
    Bulletin nothing;
    nothing.stop(Stopped(Reason::kInterrupted, "its job ended with no result"));
    each_(entry_json(chosen, nothing, enquiry_, result.value("seconds", 0.0)), false);
  }

  const Entries& entries_;
  const Enquiry& enquiry_;
  const std::function<void(const Json&, bool)>& each_;
  Path folder_;
  Path round_;
  /// The first entry that has not been passed on.
  Count next_ = 0;
  double next_look_ = 0;
  Count dead_ = 0;
  std::string failure_ = "they were killed, or never ran";
  std::optional<std::string> bad_input_;
};

}  // namespace

void run_saved_table(QuestionFlags given, const Enquiry& enquiry, const std::function<void(const Json&, bool)>& each) {
  constexpr std::size_t kDigestInName = 12;
  require_dispatch(enquiry);
  given.read_files();
  const Entries entries(std::move(given));
  // Most mistakes are told here, before a folder is made or a job waits in a queue.
  std::ignore = enquiry.settings();
  std::ignore = entries[0].question();

  const Json label = table_label(entries, enquiry);
  const std::string digest = sha256_of_text(dump(label) + dump(entries.given().values));
  const Path folder = enquiry.checkpoint.value_or("synth-table-" + digest.substr(0, kDigestInName));
  claim_folder(folder, label);
  if (!enquiry.checkpoint)
    std::cerr << "synth: until the table is done, its entries are in " << folder.string() << '\n';
  const bool whole = TableRound(entries, enquiry, folder, each).run();
  std::error_code ignored;
  if (whole && !enquiry.checkpoint) std::filesystem::remove_all(folder, ignored);
}

EntryJob::EntryJob(const Path& task, Count index) {
  const Json json = json_in_file(task);
  const Field fields(json, "the task");
  QuestionFlags given{fields["values"].json()};
  for (const Field& source : fields["sources"].items())
    given.sources.push_back({source.items(2)[0].text(), source.items(2)[1].text()});
  flags_ = Entries(std::move(given))[index];

  const Field effort = fields["effort"];
  effort_ = effort.json();
  enquiry_.seconds = effort["timeout"].number();
  enquiry_.method = effort["method"].text();
  if (const auto solver = effort.find("solver")) enquiry_.solver = solver->text();
  enquiry_.seed = effort["seed"].json().get<std::uint64_t>();
  enquiry_.megabytes = fields["memory"].number();
  enquiry_.threads = static_cast<int>(fields["threads"].integer());
  enquiry_.after = fields["after"].texts();
  enquiry_.winner = fields["winner"].boolean();
  enquiry_.moves = fields["moves"].boolean();

  file_ = entry_file(task.parent_path().parent_path(), flags_.chosen);
  lock_file_ = task.parent_path().parent_path() / file_.filename().replace_extension(".lock");
  // The lock only spares work: where the file system has none, an entry may be solved twice.
  lock_ = open(lock_file_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  flock(lock_, LOCK_EX);
}

EntryJob::~EntryJob() {
  std::error_code ignored;
  if (is_saved()) std::filesystem::remove(lock_file_, ignored);
  close(lock_);
}

void EntryJob::save(const Bulletin& reply, double seconds) const {
  write_text(file_, dump({{"format", kCheckpointFormat},
                          {"decided", reply.complete},
                          {"effort", effort_},
                          {"entry", entry_json(flags_.chosen, reply, enquiry_, seconds)}}) +
                        '\n');
}

}  // namespace synth
