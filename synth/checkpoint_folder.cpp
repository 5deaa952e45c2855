#include "synth/checkpoint_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <mutex>
#include <sstream>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace synth {
namespace {

std::mutex checkpoint_warning_mutex;
std::optional<std::string> checkpoint_warning;

void warn_of_failed_write(const std::string& cause) {
  const std::scoped_lock lock(checkpoint_warning_mutex);
  if (checkpoint_warning) return;
  checkpoint_warning = printable(cause) + ". The search goes on, and each save of the checkpoint tries that file again";
  std::cerr << "synth: warning: " + *checkpoint_warning + '\n';
}

}  // namespace

CheckpointFolder::~CheckpointFolder() {
  if (writing_.valid()) writing_.wait();
}

void CheckpointFolder::add(std::string name, std::string bytes) {
  collect();
  waiting_.push_back({std::move(name), std::move(bytes)});
  writing_ = std::async(std::launch::async | std::launch::deferred, [this] { write_waiting(); });
}

std::optional<std::string> CheckpointFolder::flush() {
  if (!writing_.valid()) write_waiting();
  collect();
  return failure_;
}

void CheckpointFolder::write_waiting() {
  failure_.reset();
  try {
    for (; written_ < waiting_.size(); ++written_) {
      if (!made_) make_folder(path_);
      made_ = true;
      write_text(path_ / waiting_[written_].name, waiting_[written_].bytes);
    }
  } catch (const InputError& error) {
    failure_ = error.what();
    warn_of_failed_write(*failure_);
  }
}

void CheckpointFolder::collect() {
  if (writing_.valid()) writing_.get();
  for (; written_ > 0; --written_) waiting_.pop_front();
}

std::set<std::string> CheckpointFolder::names() const {
  std::set<std::string> names = names_in(path_);
  for (const File& file : waiting_) names.insert(file.name);
  return names;
}

void CheckpointFolder::read(const std::string& name, std::string_view remedy,
                            const std::function<void(std::istream&)>& read) const {
  const auto waiting = std::ranges::find(waiting_, name, &File::name);
  if (waiting != waiting_.end()) {
    std::istringstream in(waiting->bytes);
    read(in);
    return;
  }
  std::ifstream in = open_for_reading(path_ / name);
  try {
    read(in);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}. {}, and the rest of the checkpoint still serves",
                                 printable((path_ / name).string()), error.what(), remedy));
  }
}

std::optional<std::string> CheckpointFolder::first_warning() {
  const std::scoped_lock lock(checkpoint_warning_mutex);
  return checkpoint_warning;
}

}  // namespace synth
