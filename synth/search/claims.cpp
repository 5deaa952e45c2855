#include "synth/search/claims.hpp"

#include <fmt/format.h>

namespace synth {

Path Claims::file_of(std::uint32_t key) const { return folder_ / fmt::format("{:08x}", key); }

bool Claims::by_another_job(std::uint32_t key) const {
  if (const auto found = entered_.find(key); found != entered_.end()) return !found->second;
  std::error_code ignored;
  return std::filesystem::is_symlink(file_of(key), ignored);
}

bool Claims::put_in_front(Word lead, Hasher::Canonical position, std::vector<Cell>& moves) {
  const auto found = std::ranges::find(moves, lead, [&](Cell move) { return Lead{position, move}.packed(); });
  if (found == moves.end()) return false;
  std::rotate(moves.begin(), found, found + 1);
  return true;
}

/// A claim among jobs is a symbolic link that points to the lead, as one of those is made in a single step.
void Claims::follow(Hasher::Canonical position, double size, std::vector<Cell>& moves) {
  if (moves.empty()) return;
  const bool led = put_in_front(leads_[position.key % leads_.size()].load(std::memory_order_relaxed), position, moves);
  if (is_far(size) && !entered_.contains(position.key)) {
    std::error_code taken;
    std::filesystem::create_symlink(std::to_string(Lead{position, moves[0]}.packed() << 32 >> 32),
                                    file_of(position.key), taken);
    entered_[position.key] = !taken;
    const auto theirs = taken && !led
                            ? parse_integer(std::filesystem::read_symlink(file_of(position.key), taken).string())
                            : std::nullopt;
    if (theirs) put_in_front((Word{position.key} << 32) | static_cast<Word>(*theirs), position, moves);
  }
  lead({position, moves[0]});
}

}  // namespace synth
