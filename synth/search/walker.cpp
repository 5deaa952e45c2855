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
    idle_ = !outcome.winner && break_from_ == kNoBreak;
    finish_run(before, break_from_ != kNoBreak && !outcome.winner);
    return outcome;
  } catch (...) {
    finish_run(before, true);
    throw;
  }
}

void Walker::finish_run(Count before, bool broken_off) {
  drop_solvers();
  stats().positions += positions_ - before;
  shared_.pausing = true;
  paused_.clear();
  path_.clear();
  std::vector<JobClaims::Stop> stops;
  for (int depth = 0; broken_off && depth < depth_; ++depth) {
    const Turn& turn = turn_at(depth);
    stops.push_back({turn.identity(), path_.emplace_back(turn.canonical, turn.trying).packed()});
    shared_.claims.lead(stops.back().lead);
    for (const StoredLink& link : links_at(depth)) {
      if (link.lemma == kNoRef) continue;
      paused_.push_back(link.lemma);
      if (turn.open) notable_.push_back(link.lemma);
    }
  }
  if (shared_.jobs) shared_.jobs->pause_at(stops);
}

void Walker::begin(Turn& turn) {
  if (turn.open || is_large(turn)) shared_.claims.follow(turn.canonical, turn.moves);
  if (turn.open) put_in_front(shared_.jobs.value().first_lead(turn.identity()).value(), turn.canonical, turn.moves);
  turn.listed = turn.moves.size();
  turn.settled = 0;
  turn.links.clear();
  turn.waits = false;
}

void Walker::follow_model(int depth, Turn& turn, std::size_t next) {
  const auto left = std::span(turn.moves).subspan(next);
  const std::optional<Cell> move = model_move(depth, left);
  turn.asks_solver = move.has_value();
  if (const auto found = std::ranges::find(left, move); found != left.end())
    std::rotate(left.begin(), found, found + 1);
}

/// The first move is the one most likely to win, so no other starts before it is settled.
bool Walker::put_off(Turn& turn, std::size_t place) const {
  if (break_from_ != kNoBreak || place == 0) return false;
  if (place < turn.listed) turn.moves.push_back(turn.trying);
  turn.waits = turn.waits || place >= turn.listed;
  return true;
}

void Walker::tell_jobs(const Turn& turn, Ref lemma) {
  if (lemma != kNoRef) {
    shared_.jobs.value().finish(turn.identity());
  } else if (break_from_ == kNoBreak) {
    shared_.jobs.value().wait_for(turn.identity());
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
    if (const Turn& turn = turn_at(depth); turn.listed > 1)
      levels.push_back(fmt::format("{}/{}", turn.settled, turn.listed));
  }
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - shared_.start;
  announce(fmt::format("{}, openings {}, {}k lemmas, {}, {:.0f}k/s", shared_.activity, fmt::join(levels, " "),
                       shared_.store.lemmas() / 1000, format_bytes(resident_bytes()),
                       static_cast<double>(shared_.positions) / seconds.count() / 1000));
}

}  // namespace synth
