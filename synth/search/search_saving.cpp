// When a search saves its work, takes in that of others, and hands it over to jobs.
#include <fmt/format.h>

#include <ctime>
#include <thread>

#include "base/linear.hpp"
#include "synth/search/search.hpp"

namespace synth {
namespace {

using Seconds = std::chrono::duration<double>;
constexpr double kLongestBetweenSaves = 600;

double seconds_worked() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// The name is stored data. An arena's identity ends in a flag that means nothing, and that some checkpoints have set.
Path search_folder(const Path& checkpoint, Json identity, const Json& symmetries) {
  const auto named = [&] {
    return checkpoint / fmt::format("search-{:016x}", fingerprint(dump(Json::array({identity, symmetries}))));
  };
  Path folder = named();
  if (!identity.back().is_boolean() || std::filesystem::exists(folder)) return folder;
  identity.back() = true;
  return std::filesystem::exists(named()) ? named() : folder;
}

}  // namespace

void Search::keep_in(const LongRun& long_run, const Json& identity, std::unique_ptr<SearchNotes> notes) {
  constexpr Count kNotable = 8192;
  long_run_ = &long_run;
  archive_.emplace(search_folder(long_run.folder, identity, shared_->group.members()), *shared_, std::move(notes));
  shared_->notable_from = kNotable;
  if (is_job()) shared_->jobs.emplace(done_file().parent_path());
  announce("reading the checkpoint");
  load(!is_job());
  plan_next_save();
}

Path Search::done_file() const {
  return archive_->folder() / "claims" / fmt::format("done-{:016x}", fingerprint(dump(question_)));
}

void Search::save(Ref root, Saving how) {
  const Budget::Scope unlimited(nullptr);
  std::vector<Ref> roots;
  std::vector<Lead> paths;
  if (root != kNoRef) roots.push_back(root);
  for (const auto& walker : walkers_) {
    roots = joined(std::move(roots), walker->take_notable());
    if (how == Saving::kAll) roots = joined(std::move(roots), walker->paused());
    paths = joined(std::move(paths), walker->path());
  }
  archive_->save(std::move(roots), paths, walkers_[0]->experience());
  if (how != Saving::kAll) return;
  // What a job cannot write is of no use to anyone.
  if (const auto failure = archive_->flush(); failure && is_job()) throw InputError(*failure);
}

void Search::load(bool resumes) {
  const std::string experience = archive_->load(resumes, [&](Ref lemma) {
    for (const auto& walker : walkers_) walker->adopt(lemma);
  });
  // Jobs that order their moves alike find more use for each other's lemmas.
  for (const auto& walker : walkers_) walker->learn(experience);
}

/// Of a job. Jobs wait for each other's saves, so those come often, but each job has to read them all.
double Search::work_between_saves() const {
  constexpr double kLeast = 0.25;
  constexpr double kForEachJob = 0.003;
  return std::min(kLongestBetweenSaves, std::max({kLeast, kForEachJob * long_run_->jobs, seconds_worked() / 500}));
}

/// Saves grow rarer as a run grows longer, so that its files stay few.
void Search::plan_next_save() {
  const auto now = std::chrono::steady_clock::now();
  const double elapsed = Seconds(now - shared_->start).count();
  // Jobs that share a core get less of it.
  const double seconds = is_job() ? work_between_saves() * std::max(1.0, (elapsed - waited_) / (seconds_worked() + 0.1))
                                  : std::clamp(elapsed / 100, 1.0, kLongestBetweenSaves);
  shared_->pause_at = now + std::chrono::milliseconds(static_cast<Count>(1000 * seconds));
}

/// Until some job saves. If none does for long, those that it waits for are taken for dead.
void Search::wait_for_jobs() {
  const double turn = work_between_saves();
  const double patience = 1 + (10 * turn);
  const std::size_t before = archive_->chunks();
  for (double waited = 0; archive_->chunks() == before && !is_listed(done_file()); load(false)) {
    poll();
    if (waited > patience) return shared_->jobs.value().break_claims();
    const double nap = std::clamp(waited, turn / 10, turn);
    std::this_thread::sleep_for(Seconds(nap));
    waited += nap;
    waited_ += nap;
  }
}

/// Rounds of jobs go on for as long as each adds something.
void Search::hand_to_jobs() {
  const SharedTask task{archive_->folder(), question_, done_file()};
  // Jobs have to wait until the checkpoint can be written.
  if (archive_->flush() || std::exchange(handed_over_, task.done) == task.done) return;
  // Jobs of a coordinator that was killed may still be adding claims.
  std::error_code ignored;
  std::filesystem::remove_all(task.done.parent_path(), ignored);
  for (std::size_t before = archive_->chunks(); !is_listed(task.done); before = archive_->chunks()) {
    make_folder(task.done.parent_path());
    long_run_->run_jobs(task);
    poll();
    load(true);
    if (archive_->chunks() == before) return;
  }
}

}  // namespace synth
