#include "synth/best_first/journal.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace synth {
namespace {

Path journal_file(const Path& folder, int number) { return folder / fmt::format("{:06}.solved", number); }

}  // namespace

Journal::Journal(Path folder, const std::function<void(VarintReader&)>& read) : folder_(std::move(folder)) {
  make_folder(folder_);
  for (; std::filesystem::exists(journal_file(folder_, files_)); ++files_) {
    std::ifstream in = open_for_reading(journal_file(folder_, files_));
    try {
      for (VarintReader records(read_block(in)); records.left() > 0;) read(records);
    } catch (const InputError& error) {
      throw InputError(printable(journal_file(folder_, files_).string()) + ": " + error.what() +
                       ". Remove that file and the later ones, and the rest of the checkpoint still serves");
    }
  }
}

void Journal::save() {
  saved_ = std::chrono::steady_clock::now();
  if (pending_.empty()) return;
  write_file(journal_file(folder_, files_++), [&](std::ostream& out) { write_block(out, pending_, Packing::kFast); });
  pending_.clear();
}

void Journal::save_if_due() {
  const auto now = std::chrono::steady_clock::now();
  if (now - saved_ > std::chrono::seconds(1) + ((now - start_) / 100)) save();
}

}  // namespace synth
