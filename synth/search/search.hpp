// The lemma search: depth first on the arena, with zones, a table of positions up to symmetry, and
// templates at the leaves.
#pragma once

#include <functional>

#include "check/proof.hpp"
#include "solvers/sat.hpp"
#include "synth/guides/guide.hpp"
#include "synth/symmetry_group.hpp"

namespace synth {

struct SharedSearch;
class SearchWorker;

class Search {
 public:
  /// `bytes` is for the lemmas that it keeps.
  Search(const std::function<std::unique_ptr<Guide>()>& new_guide, SymmetryGroup group, SatSolvers& solvers,
         int threads, double bytes);
  ~Search();
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  /// Goes on for about so many more positions. Once it has returned a proof, the search is used up.
  std::optional<Proof> run(double positions);

 private:
  std::unique_ptr<SharedSearch> shared_;
  std::vector<std::unique_ptr<SearchWorker>> workers_;
};

}  // namespace synth
