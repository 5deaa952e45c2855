// Each file is a symbolic link, as one of those is made in a single step, with its text.
#include "synth/search/job_claims.hpp"

#include <fmt/format.h>

#include <charconv>

namespace synth {
namespace {

constexpr std::string_view kClaimed = "claimed";
constexpr std::string_view kOpened = "open";

}  // namespace

Path JobClaims::file_of(Word position, std::string_view kind) const {
  return folder_ / fmt::format("{:x}.{}", position, kind);
}

/// Where no link can be made at all, each job goes its own way.
bool JobClaims::claim(Word position) {
  std::error_code error;
  std::filesystem::create_symlink(kClaimed, file_of(position, kClaimed), error);
  if (!error) unfinished_.insert(position);
  return error != std::errc::file_exists;
}

bool JobClaims::is_open(Word position) {
  if (first_leads_.contains(position)) return true;
  std::error_code absent;
  const std::string text = std::filesystem::read_symlink(file_of(position, kOpened), absent).string();
  if (!absent) std::from_chars(text.data(), text.data() + text.size(), first_leads_[position]);
  return !absent;
}

bool JobClaims::admits(Word position) {
  if (awaited_.contains(position)) return false;
  if (!is_open(position) && !entered_.contains(position) && !claim(position)) {
    wait_for(position);
    return false;
  }
  entered_.insert(position);
  return true;
}

std::optional<Word> JobClaims::first_lead(Word position) const {
  const auto found = first_leads_.find(position);
  return found == first_leads_.end() ? std::nullopt : std::optional(found->second);
}

void JobClaims::pause_at(const std::vector<Stop>& path) {
  std::error_code ignored;
  // Opening the folder makes NFS forget which of its names were missing.
  std::ignore = std::filesystem::directory_iterator(folder_, ignored);
  last_awaited_ = std::exchange(awaited_, {});
  for (const Word position : std::exchange(unfinished_, {})) {
    if (std::ranges::count(path, position, &Stop::position) > 0) {
      unfinished_.insert(position);
    } else if (!is_open(position)) {
      std::filesystem::remove(file_of(position, kClaimed), ignored);
      entered_.erase(position);
    }
  }
  const auto lasting = std::ranges::mismatch(path, last_path_, {}, &Stop::position, &Stop::position).in1 - path.begin();
  // From the bottom up, so that a job which joins finds the way down taken.
  for (auto depth = std::min(lasting, std::ssize(path) - 1); depth >= 0; --depth) {
    const auto [position, lead] = path[depth];
    if (entered_.insert(position).second) claim(position);
    if (depth < lasting && !is_open(position))
      std::filesystem::create_symlink(std::to_string(lead), file_of(position, kOpened), ignored);
  }
  last_path_ = path;
}

void JobClaims::break_claims() {
  std::error_code ignored;
  for (const Word position : last_awaited_) std::filesystem::remove(file_of(position, kClaimed), ignored);
}

}  // namespace synth
