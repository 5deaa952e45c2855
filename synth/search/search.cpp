#include "synth/search/search.hpp"

#include "base/budget.hpp"
#include "base/threads.hpp"
#include "synth/search/worker.hpp"

namespace synth {

Search::Search(const std::function<std::unique_ptr<Guide>()>& new_guide, SymmetryGroup group, SatSolvers& solvers,
               int threads, double bytes)
    : shared_(std::make_unique<SharedSearch>(new_guide()->arena(), std::move(group), solvers, threads, bytes)) {
  for (int i = 0; i < threads; ++i) workers_.push_back(std::make_unique<SearchWorker>(*shared_, new_guide()));
}

Search::~Search() = default;

std::optional<Proof> Search::run(double positions) {
  // A small question is over before a second thread would have started.
  constexpr double kAlone = 300;
  const double end = static_cast<double>(shared_->positions) + positions;
  while (static_cast<double>(shared_->positions) < end) {
    const bool alone = shared_->positions == 0;
    shared_->pause_after = alone ? std::min(end, kAlone) : end;
    shared_->pausing = false;
    std::vector<Outcome> outcomes(alone ? 1 : workers_.size());
    in_parallel(static_cast<int>(outcomes.size()), [&](int thread) { outcomes[thread] = workers_[thread]->run(); });
    for (const Outcome& outcome : outcomes) {
      if (!outcome.winner) continue;
      announce("collecting the proof");
      return Proof{.winner = *outcome.winner,
                   .lemmas = shared_->store.extract(outcome.lemma, shared_->group.members())};
    }
    if (!shared_->store.crowded()) continue;
    std::vector<Ref> roots;
    for (const auto& worker : workers_) worker->let_go(roots);
    shared_->store.make_room(roots);
  }
  return std::nullopt;
}

}  // namespace synth
