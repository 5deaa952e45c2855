#include "synth/search/search.hpp"

#include "base/threads.hpp"
#include "synth/search/worker.hpp"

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
               SatSolvers& solvers, int threads, double bytes)
    : Search(shared_for(new_guide()->arena(), group, threads, bytes),
             [&](SharedSearch& shared) { return std::make_unique<SearchWorker>(shared, new_guide(), solvers); }) {}

std::optional<Outcome> Search::decide(double positions) {
  // A small question is over before a second thread would have started.
  constexpr double kAlone = 300;
  const double end = static_cast<double>(shared_->positions) + positions;
  while (static_cast<double>(shared_->positions) < end) {
    const bool alone = static_cast<double>(shared_->positions) < kAlone;
    shared_->pause_after = alone ? std::min(end, kAlone) : end;
    shared_->pausing = false;
    std::vector<Outcome> outcomes(alone ? 1 : walkers_.size());
    in_parallel(static_cast<int>(outcomes.size()), [&](int thread) { outcomes[thread] = walkers_[thread]->run(); });
    for (const Outcome& outcome : outcomes) {
      if (outcome.winner) return outcome;
    }
    if (!shared_->store.crowded()) continue;
    std::vector<Ref> roots;
    for (const auto& walker : walkers_) roots.insert(roots.end(), walker->paused().begin(), walker->paused().end());
    const int forgotten = times_forgotten();
    shared_->store.make_room(roots);
    for (const auto& walker : walkers_) {
      if (times_forgotten() > forgotten) walker->let_go();
    }
  }
  return std::nullopt;
}

Proof Search::proof_of(const Outcome& outcome, bool last) {
  announce("collecting the proof");
  return {.winner = outcome.winner.value(),
          .lemmas = shared_->store.extract(outcome.lemma, shared_->group.members(), last)};
}

std::optional<Proof> Search::run(double positions) {
  const auto outcome = decide(positions);
  return outcome ? std::optional(proof_of(*outcome, true)) : std::nullopt;
}

}  // namespace synth
