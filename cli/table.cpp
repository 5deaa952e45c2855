#include "cli/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>
#include <mutex>

#include "api/saved_table.hpp"
#include "base/csv.hpp"
#include "cli/common/supervisor.hpp"
#include "jobs/verdict_reader.hpp"
#include "present/board_drawing.hpp"

namespace synth {
namespace {

std::string cell_text(const Json& value) {
  if (value.is_null()) return "";
  if (!value.is_array()) return value.is_string() ? value.get<std::string>() : dump(value);
  std::vector<std::string> entries;
  for (const Json& entry : value) entries.push_back(cell_text(entry));
  return fmt::format("{}", fmt::join(entries, " "));
}

/// The most telling thing that the entry has.
std::string summary(const Json& entry) {
  if (!entry.value("period", Json()).is_null())
    return fmt::format("period {} from {}", dump(entry["period"]), dump(entry["from"]));
  for (const char* key : {"winner", "value", "cuts", "words", "condition"}) {
    if (entry.contains(key) && !entry[key].is_null()) return printable(cell_text(entry[key]));
  }
  if (entry.contains("lower") && entry["answer"].is_null())
    return cell_text(entry["lower"]) + ".." + cell_text(entry.value("upper", Json()));
  return entry["answer"].is_null() || entry.contains("winner") ? "?" : dump(entry["answer"]);
}

std::string entry_line(const Json& entry) {
  std::string text;
  for (const auto& [name, value] : entry["set"].items())
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, dump(value));
  text += ": " + summary(entry);
  if (const std::string moves = cell_text(entry.value("moves", Json())); !moves.empty()) text += ", by " + moves;
  if (const std::string reason = cell_text(entry.value("reason", Json())); !reason.empty()) text += " (" + reason + ")";
  return printable(text) + '\n';
}

/// The first range goes across, and the second down.
std::string grid_text(const Json& table) {
  std::vector<std::string> names;
  for (const auto& entry : table[0]["set"].items()) names.push_back(entry.key());
  const auto labels = [&](const std::string& name) {
    const int first = table[0]["set"][name];
    return number_labels(first, table.back()["set"][name].get<int>() - first + 1);
  };
  Board board = grid_board(labels(names[0]), labels(names[1]));
  board.caption = printable(names[0] + " across, " + names[1] + " down");
  for (std::size_t i = 0; i < table.size(); ++i)
    board.squares.at((i % board.rows.size() * board.width) + (i / board.rows.size())).label = summary(table[i]);
  return '\n' + board_text(board, false);
}

std::string table_csv(const Json& table) {
  std::vector<std::vector<std::string>> rows(1 + table.size());
  const auto add_column = [&](const std::string& name, const Json::json_pointer& place) {
    if (std::ranges::none_of(table, [&](const Json& entry) { return entry.contains(place); })) return;
    rows[0].push_back(name);
    for (std::size_t i = 0; i < table.size(); ++i)
      rows[i + 1].push_back(table[i].contains(place) ? cell_text(table[i][place]) : "");
  };
  for (const auto& entry : table[0]["set"].items()) add_column(entry.key(), Json::json_pointer("/set") / entry.key());
  for (const char* key : {"answer", "winner", "value", "lower", "upper", "cuts", "condition", "period", "from",
                          "values", "move", "moves", "reason", "seconds"})
    add_column(key, Json::json_pointer() / key);
  return csv_text(rows);
}

/// The entries that are finished. A thread of its own saves them and then prints them, so that a table which is killed
/// leaves all that it has shown. The file is written whole each time, for at most a tenth of the time.
class Ledger {
 public:
  /// `csv` is a file's name, or empty.
  Ledger(std::string csv, bool prints) : csv_(std::move(csv)), prints_(prints), keeper_([this] { keep(); }) {}
  ~Ledger() { close(); }
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;

  void add(Json entry) {
    const std::scoped_lock lock(mutex_);
    if (!closed_) table_.push_back(std::move(entry));
    news_.notify_one();
  }

  /// Later entries are dropped.
  const Json& close() {
    {
      const std::scoped_lock lock(mutex_);
      closed_ = true;
    }
    news_.notify_one();
    if (keeper_.joinable()) keeper_.join();
    return table_;
  }

 private:
  void keep() {
    constexpr int kRestForWork = 9;
    std::unique_lock lock(mutex_);
    for (std::size_t kept = 0;;) {
      news_.wait(lock, [&] { return closed_ || kept < table_.size(); });
      if (kept == table_.size()) return;
      const auto start = std::chrono::steady_clock::now();
      save();
      const auto rest = kRestForWork * (std::chrono::steady_clock::now() - start);
      for (; kept < table_.size(); ++kept) std::cout << (prints_ ? entry_line(table_[kept]) : "") << std::flush;
      news_.wait_for(lock, rest, [&] { return closed_; });
    }
  }

  /// A stream takes the table only once, at the end.
  void save() {
    try {
      if (!csv_.empty() && !is_stream(csv_)) write_text(csv_, table_csv(table_));
    } catch (const InputError& error) {
      if (!std::exchange(warned_, true)) std::cerr << "synth: warning: " << error.what() << '\n';
    }
  }

  std::string csv_;
  bool prints_;
  Json table_ = Json::array();
  bool closed_ = false;
  bool warned_ = false;
  std::mutex mutex_;
  std::condition_variable news_;
  std::thread keeper_;
};

}  // namespace

int answer_table(const Entries& entries, const Enquiry& enquiry, bool json, const std::string& csv) {
  Ledger ledger(csv, !json);
  std::atomic<Count> decided = 0;
  const auto record = [&](const Json& entry, bool is_decided) {
    ledger.add(entry);
    decided += is_decided ? 1 : 0;
  };
  const bool by_jobs = enquiry.checkpoint || enquiry.splits();
  const auto work = [&] {
    if (by_jobs) {
      run_saved_table(entries.given(), enquiry, record);
      return;
    }
    enquire_each(entries, enquiry, [&](const Bulletin& reply, const Json& entry) {
      record(entry, reply.complete);
      never_freed<Bulletin>() = reply;
    });
  };
  return supervise({0, by_jobs ? 0 : enquiry.megabytes}, work, [&](const Stopped& stop, double seconds) {
    const Json& table = ledger.close();
    const bool whole = std::ssize(table) == entries.size();
    Json result = {{"table", table}, {"seconds", seconds}};
    if (stop.reason != Reason::kNone) result["reason"] = name_of(stop.reason);
    if (!json && whole && entries[0].chosen.size() == 2) std::cout << grid_text(table);
    if (!csv.empty() && !table.empty()) write_text(csv, table_csv(table));
    if (json) std::cout << dump(result) << '\n';
    return whole && decided == entries.size() ? 0 : unknown_exit_code();
  });
}

int answer_entry(const Path& task, Count index) {
  const EntryJob job(task, index);
  if (job.is_saved()) return kExitTrue;
  std::mutex mutex;
  auto& reply = never_freed<Bulletin>();
  const auto work = [&] {
    enquire(job.flags(), job.enquiry(), [&](const Bulletin& latest) {
      const std::scoped_lock lock(mutex);
      reply = latest;
    });
  };
  return supervise({job.enquiry().seconds, job.enquiry().megabytes}, work, [&](const Stopped& stop, double seconds) {
    const std::scoped_lock lock(mutex);
    if (stop.reason == Reason::kInterrupted && !reply.complete) throw stop;
    reply.stop(stop);
    job.save(reply, seconds);
    return kExitTrue;
  });
}

}  // namespace synth
