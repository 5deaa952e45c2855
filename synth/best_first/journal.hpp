// The checkpoint of a best-first search, or of a graph of states: records that only grow, saved as one file after
// another.
#pragma once

#include <chrono>
#include <functional>

#include "base/blocks.hpp"
#include "synth/checkpoint_folder.hpp"

namespace synth {

class Journal {
 public:
  /// Calls `read` on each record that the folder has, the oldest first. Throws `InputError`, which names the file.
  Journal(Path folder, const std::function<void(VarintReader&)>& read);

  /// New records go at its end.
  std::string& pending() { return pending_; }
  /// Waits for the disk.
  void save();
  /// Saves grow rarer as a run grows longer.
  void save_if_due();

 private:
  void start_saving();

  CheckpointFolder folder_;
  int files_ = 0;
  std::string pending_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point saved_ = start_;
};

}  // namespace synth
