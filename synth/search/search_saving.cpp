// When a search saves its work, takes in that of others, and hands it over to jobs.
#include <fmt/format.h>

#include <ctime>

#include "base/linear.hpp"
#include "synth/search/search.hpp"

namespace synth {

void Search::keep_in(const LongRun& long_run, const Json& identity, std::unique_ptr<SearchNotes> notes) {
  // Every job reads every other's costly lemmas, so more jobs must mean fewer of those.
  constexpr Count kNotable = 512;
  long_run_ = &long_run;
  const Json whole = {identity, shared_->group.members()};
  archive_.emplace(long_run.folder / fmt::format("search-{:016x}", fingerprint(dump(whole))), *shared_,
                   std::move(notes));
  shared_->notable_from = kNotable * long_run.jobs;
  announce("reading the checkpoint");
  load(!is_job());
  plan_next_save();
}

Path Search::done_file() const {
  return archive_->folder() / "claims" / fmt::format("done-{:016x}", fingerprint(dump(question_)));
}

void Search::save(Ref root, bool with_paths) {
  const Budget::Scope unlimited(nullptr);
  std::vector<Ref> roots;
  std::vector<Lead> paths;
  if (root != kNoRef) roots.push_back(root);
  for (const auto& walker : walkers_) {
    roots = joined(std::move(roots), walker->take_notable());
    if (with_paths) roots = joined(std::move(roots), walker->paused());
    paths = joined(std::move(paths), walker->path());
  }
  archive_->save(std::move(roots), paths, walkers_[0]->experience());
}

void Search::load(bool resumes) {
  const std::string experience = archive_->load(resumes, [&](Ref lemma) {
    for (const auto& walker : walkers_) walker->adopt(lemma);
  });
  // Jobs that order their moves alike find more use for each other's lemmas.
  for (const auto& walker : walkers_) walker->learn(experience);
}

/// Saves grow rarer as a run grows longer, so that its files stay few. Jobs wait for each other's, so theirs come
/// often.
void Search::plan_next_save() {
  constexpr double kLongest = 600;
  constexpr double kLeastInJob = 0.05;
  // The share of the time between two saves from which a position is worth a claim.
  constexpr double kFar = 0.1;
  const auto now = std::chrono::steady_clock::now();
  const double elapsed = std::chrono::duration<double>(now - shared_->start).count();
  double seconds = std::clamp(elapsed / 100, 1.0, kLongest);
  if (is_job()) {
    const double worked = static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
    const double work = std::clamp(worked / 1000, kLeastInJob, kLongest);
    // Jobs that share a core get less of it.
    seconds = work * std::max(1.0, elapsed / (worked + 1));
    shared_->claims.share_in(archive_->folder() / "claims",
                             kFar * work * (static_cast<double>(shared_->positions) + 1e4) / (worked + 0.1));
  }
  shared_->pause_at = now + std::chrono::milliseconds(static_cast<Count>(1000 * seconds));
}

/// Rounds of jobs go on for as long as each adds something.
void Search::hand_to_jobs() {
  const SharedTask task{archive_->folder(), question_, done_file()};
  if (std::exchange(handed_over_, task.done) == task.done) return;
  // Jobs of a coordinator that was killed may still be adding claims.
  std::error_code ignored;
  std::filesystem::remove_all(task.done.parent_path(), ignored);
  for (std::size_t before = archive_->chunks(); !std::filesystem::exists(task.done); before = archive_->chunks()) {
    make_folder(task.done.parent_path());
    long_run_->run_jobs(task);
    poll();
    load(true);
    if (archive_->chunks() == before) return;
  }
}

}  // namespace synth
