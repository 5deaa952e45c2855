// A game with colours whose states can be listed. No solver is needed, and the proof has a rule for each state that the
// winner's strategy can come to.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "kernel/regions/regions.hpp"
#include "strategy/states.hpp"
#include "synth/endless/parity.hpp"

namespace synth::endless {

class Listing {
 public:
  explicit Listing(Rules& rules);

  /// False where there are open parameters, or infinite picks that matter, and once the states are too many.
  [[nodiscard]] bool is_possible() const { return can_list_; }
  /// Goes on until so many moves have been tried in all. Returns whether every state has been listed.
  bool list(Count most_moves);
  [[nodiscard]] Count states() const { return std::ssize(states_); }

  /// Once every state has been listed. Nothing where the side does not win from the start.
  std::optional<RegionProof> proof(Side side, bool faults_win);

 private:
  /// Is told each move that is legal or faulty, and the state after it.
  using Visitor = std::function<void(const Values&, const PlayState&)>;

  int number_of(const PlayState& state);
  /// Those that begin with the values picked so far. Returns false once the moves tried are too many.
  bool visit_moves(const PlayState& state, Values& picked, const Visitor& visit);
  RegionRule rule_for(int node, std::optional<int> choice);

  Rules& rules_;
  /// By place.
  std::vector<std::vector<int>> picks_that_matter_;
  bool can_list_;
  Count moves_ = 0;
  Count most_moves_ = 0;
  std::map<PlayState, int> numbers_;
  std::vector<const PlayState*> states_;
  ParityGraph graph_;
};

}  // namespace synth::endless
