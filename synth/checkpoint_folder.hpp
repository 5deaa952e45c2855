// The files of one engine in a checkpoint. They are only ever added, each whole or not at all. One that cannot be
// written stays in memory and is tried again with the next, so a full disk does not end the search.
#pragma once

#include <deque>
#include <future>
#include <optional>

#include "base/files.hpp"

namespace synth {

class CheckpointFolder {
 public:
  /// The folder is made with its first file.
  explicit CheckpointFolder(Path path) : path_(std::move(path)) {}
  ~CheckpointFolder();
  CheckpointFolder(const CheckpointFolder&) = delete;
  CheckpointFolder& operator=(const CheckpointFolder&) = delete;

  [[nodiscard]] const Path& path() const { return path_; }

  /// It does not wait for the disk. Files reach that in the order in which they were added.
  void add(std::string name, std::string bytes);
  /// Waits for the disk. Returns why a file is not there yet, if one is not.
  std::optional<std::string> flush();

  /// Of the files on the disk, and of those that are on their way.
  [[nodiscard]] std::set<std::string> names() const;
  /// Threads may read at once. An `InputError` of `read` gets the file's name, and then the `remedy`.
  void read(const std::string& name, std::string_view remedy, const std::function<void(std::istream&)>& read) const;

  /// Of the first write that failed in this process. It went to standard error at the time.
  static std::optional<std::string> first_warning();

 private:
  struct File {
    std::string name;
    std::string bytes;
  };
  void write_waiting();
  void collect();

  Path path_;
  /// It changes only while nothing is being written.
  std::deque<File> waiting_;
  std::future<void> writing_;
  /// The writer's: how many of those that wait it has written, and what stopped it.
  std::size_t written_ = 0;
  std::optional<std::string> failure_;
  bool made_ = false;
};

}  // namespace synth
