#include "synth/search/walker.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/stats.hpp"

namespace synth {

Outcome Walker::run() {
  break_from_ = kNoBreak;
  depth_ = 0;
  const Count before = positions_;
  try {
    Outcome outcome = from_root();
    finish_run(before, outcome.winner.has_value());
    return outcome;
  } catch (...) {
    finish_run(before, false);
    throw;
  }
}

void Walker::finish_run(Count before, bool decided) {
  stats().positions += positions_ - before;
  shared_.pausing = true;
  paused_.clear();
  path_.clear();
  for (int depth = 0; !decided && depth < depth_; ++depth) {
    const Step step = step_at(depth);
    shared_.claims.lead(path_.emplace_back(step.lead));
    for (const StoredLink& link : step.links) {
      if (link.lemma != kNoRef) paused_.push_back(link.lemma);
    }
  }
}

void Walker::let_go() {
  paused_.clear();
  notable_.clear();
  cursor_ = {};
  drop_refs();
}

void Walker::look_around() {
  constexpr Count kBetweenReports = 256 * kPositionsInTick;
  const Count all_positions = shared_.positions += kPositionsInTick;
  if (static_cast<double>(all_positions) >= shared_.pause_after || shared_.pausing ||
      (shared_.pause_at && std::chrono::steady_clock::now() >= *shared_.pause_at))
    break_from_ = -1;
  if (all_positions % kBetweenReports == 0) show_progress();
  if (shared_.threads == 1 || positions_ % (4 * kPositionsInTick) != 0) return;
  for (int above = 0; above < std::min(depth_, break_from_); ++above) {
    if (is_known(above)) break_from_ = above;
  }
}

void Walker::show_progress() const {
  constexpr std::size_t kMostLevels = 3;
  std::vector<std::string> levels;
  for (int depth = 0; depth < depth_ && levels.size() < kMostLevels; ++depth) {
    if (const Step step = step_at(depth); step.moves > 1)
      levels.push_back(fmt::format("{}/{}", step.settled, step.moves));
  }
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - shared_.start;
  announce(fmt::format("{}, openings {}, {}k lemmas, {}, {:.0f}k/s", shared_.activity, fmt::join(levels, " "),
                       shared_.store.lemmas() / 1000, format_bytes(resident_bytes()),
                       static_cast<double>(shared_.positions) / seconds.count() / 1000));
}

}  // namespace synth
