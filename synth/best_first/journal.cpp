#include "synth/best_first/journal.hpp"

#include <fmt/format.h>

#include <sstream>

namespace synth {
namespace {

std::string journal_file(int number) { return fmt::format("{:06}.solved", number); }

}  // namespace

Journal::Journal(Path folder, const std::function<void(VarintReader&)>& read) : folder_(std::move(folder)) {
  for (const auto names = folder_.names(); names.contains(journal_file(files_)); ++files_) {
    folder_.read(journal_file(files_), "Remove that file and the later ones", [&](std::istream& in) {
      for (VarintReader records(read_block(in)); records.left() > 0;) read(records);
    });
  }
}

void Journal::start_saving() {
  saved_ = std::chrono::steady_clock::now();
  if (pending_.empty()) return;
  std::ostringstream out;
  write_block(out, pending_, Packing::kFast);
  folder_.add(journal_file(files_++), std::move(out).str());
  pending_.clear();
}

void Journal::save() {
  start_saving();
  folder_.flush();
}

void Journal::save_if_due() {
  const auto now = std::chrono::steady_clock::now();
  if (now - saved_ > std::chrono::seconds(1) + ((now - start_) / 100)) start_saving();
}

}  // namespace synth
