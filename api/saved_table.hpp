// A table whose entries are jobs, each of which saves its result in a folder.
#pragma once

#include <functional>

#include "api/table.hpp"

namespace synth {

/// Runs the entries that the checkpoint lacks, and calls `each` on all of them in order. Without a checkpoint, a folder
/// in the working directory serves until every entry is there. Throws `Stopped` where the work is interrupted.
void run_saved_table(QuestionFlags given, const Enquiry& enquiry,
                     const std::function<void(const Json& entry, bool decided)>& each);

/// What one job does.
class EntryJob {
 public:
  /// Waits while another job, such as one that outlived a killed run, has the same entry. Throws `InputError`.
  EntryJob(const Path& task, Count index);
  ~EntryJob();
  EntryJob(const EntryJob&) = delete;
  EntryJob& operator=(const EntryJob&) = delete;

  [[nodiscard]] const QuestionFlags& flags() const { return flags_; }
  [[nodiscard]] const Enquiry& enquiry() const { return enquiry_; }
  [[nodiscard]] bool is_saved() const { return is_listed(file_); }
  void save(const Bulletin& reply, double seconds) const;

 private:
  QuestionFlags flags_;
  Enquiry enquiry_;
  Json effort_;
  Path file_;
  Path lock_file_;
  int lock_ = -1;
};

}  // namespace synth
