#include "synth/search/search.hpp"

#include "base/threads.hpp"
#include "synth/search/worker.hpp"
#include "synth/symmetry_list.hpp"

namespace synth {
namespace {

std::unique_ptr<SharedSearch> shared_for(const Arena& arena, const SymmetryGroup& group, int threads, double bytes) {
  const Hasher hasher(arena.all_facts(), group.size(), [&](int fact, int member) {
    const Cell cell = fact % arena.plane_bits();
    return fact - cell + group.members()[member][cell];
  });
  return std::make_unique<SharedSearch>(group, hasher, words_for(arena.fact_bits()), threads, bytes);
}

}  // namespace

Search::Search(std::unique_ptr<SharedSearch> shared, const NewWalker& new_walker) : shared_(std::move(shared)) {
  for (int i = 0; i < shared_->threads; ++i) walkers_.push_back(new_walker(*shared_));
}

Search::Search(const std::function<std::unique_ptr<Guide>()>& new_guide, const SymmetryGroup& group,
               SatSolvers& solvers, int threads, double bytes, const std::optional<Plies>& plies)
    : Search(shared_for(new_guide()->arena(), group, threads, bytes), [&](SharedSearch& shared) {
        return std::make_unique<SearchWorker>(shared, new_guide(), solvers, plies);
      }) {}

std::optional<Outcome> Search::run_walkers(double end) {
  // A small question is over before a second thread would have started.
  constexpr double kAlone = 300;
  constexpr double kUnschooled = 20'000;
  const bool alone = static_cast<double>(shared_->positions) < kAlone;
  shared_->pause_after = alone ? std::min(end, kAlone) : end;
  shared_->pausing = false;
  std::vector<Outcome> outcomes(alone ? 1 : walkers_.size());
  in_parallel(static_cast<int>(outcomes.size()), [&](int thread) { outcomes[thread] = walkers_[thread]->run(); });
  // Moves that were chosen before anything had been learnt are not worth following.
  if (!archive_ && static_cast<double>(shared_->positions) < kUnschooled) shared_->claims.forget_leads();
  const auto decided =
      std::ranges::find_if(outcomes, [](const Outcome& outcome) { return outcome.winner.has_value(); });
  return decided == outcomes.end() ? std::nullopt : std::optional(*decided);
}

std::optional<Outcome> Search::decide(double positions) {
  shared_->activity = Budget::current() != nullptr ? Budget::current()->activity() : "";
  const double end =
      is_job() ? std::numeric_limits<double>::infinity() : static_cast<double>(shared_->positions) + positions;
  // The time that it takes to save is no overrun.
  std::optional<Budget::Reprieve> reprieve;
  if (archive_) reprieve.emplace();
  while (static_cast<double>(shared_->positions) < end) {
    std::optional<Outcome> outcome;
    try {
      outcome = run_walkers(end);
    } catch (const Stopped&) {
      if (archive_) save(kNoRef);
      throw;
    }
    if (outcome && archive_) save(outcome->lemma);
    if (outcome && is_job()) {
      make_folder(done_file().parent_path());
      write_text(done_file(), "");
    }
    if (is_job() && std::filesystem::exists(done_file())) throw JobFinished();
    if (outcome) return outcome;
    const bool idle = is_job() && walkers_[0]->is_idle();
    if (archive_ && (idle || std::chrono::steady_clock::now() >= shared_->pause_at)) {
      save(kNoRef, Saving::kCostly);
      if (long_run_->run_jobs) hand_to_jobs();
      if (idle) wait_for_jobs();
      load(false);
      plan_next_save();
    }
    if (shared_->store.crowded()) make_room();
  }
  if (archive_) save(kNoRef);
  return std::nullopt;
}

void Search::make_room() {
  const int forgotten = times_forgotten();
  if (archive_ && shared_->store.full()) {
    save(kNoRef);
    shared_->store.clear();
    archive_->start_again();
  } else {
    std::vector<Ref> roots;
    for (const auto& walker : walkers_) roots.insert(roots.end(), walker->paused().begin(), walker->paused().end());
    shared_->store.make_room(roots);
  }
  if (times_forgotten() == forgotten) return;
  for (const auto& walker : walkers_) walker->let_go();
  if (archive_) load(false);
}

Proof Search::proof_of(const Outcome& outcome, bool last) {
  announce("collecting the proof");
  LemmaStore& store = shared_->store;
  Proof proof{.winner = outcome.winner.value()};
  if (archive_) {
    const SavedAs root = store.saved_as(outcome.lemma);
    if (last) store.clear();
    proof.lemmas = archive_->assemble(root, shared_->threads);
    return proof;
  }
  std::vector<Symmetry> used;
  SymmetryList symmetries(shared_->group.members(), used);
  proof.lemmas =
      store.extract(store.needed_by({outcome.lemma}), std::bind_front(&SymmetryList::number, &symmetries), last);
  proof.lemmas.symmetries = std::move(used);
  return proof;
}

std::optional<Proof> Search::run(double positions) {
  const auto outcome = decide(positions);
  return outcome ? std::optional(proof_of(*outcome, true)) : std::nullopt;
}

}  // namespace synth
