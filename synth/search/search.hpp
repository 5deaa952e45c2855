// The lemma search: depth first on every core, with a table of positions up to symmetry.
#pragma once

#include <functional>

#include "solvers/sat.hpp"
#include "synth/guides/guide.hpp"
#include "synth/search/walker.hpp"

namespace synth {

class Search {
 public:
  using NewWalker = std::function<std::unique_ptr<Walker>(SharedSearch&)>;
  Search(std::unique_ptr<SharedSearch> shared, const NewWalker& new_walker);
  /// On an arena. `bytes` is for the lemmas that it keeps.
  Search(const std::function<std::unique_ptr<Guide>()>& new_guide, const SymmetryGroup& group, SatSolvers& solvers,
         int threads, double bytes);

  /// Goes on for about so many more positions.
  std::optional<Outcome> decide(double positions);
  /// Of the outcome that was found last. After the `last` proof, the search is used up.
  Proof proof_of(const Outcome& outcome, bool last);
  /// Both of those, for a search with one question.
  std::optional<Proof> run(double positions);

  [[nodiscard]] const SharedSearch& shared() const { return *shared_; }
  /// How often it has run out of room, and dropped lemmas.
  [[nodiscard]] int times_forgotten() const { return shared_->store.times_forgotten(); }

 private:
  std::unique_ptr<SharedSearch> shared_;
  std::vector<std::unique_ptr<Walker>> walkers_;
};

}  // namespace synth
