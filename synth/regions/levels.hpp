// The hero's attractor by the picks that she needs. Level j holds exactly the states that she wins with j picks left,
// so it gives her strategy for that bound, and the foe's outside it.
#pragma once

#include <set>

#include "synth/regions/oracle.hpp"

namespace synth {

class Levels {
 public:
  /// `counted` is the terrain's rules with a counter of the picks. Its graph is the oracle's.
  Levels(const Terrain& terrain, const Rules& counted, Oracle& oracle, bool faults_win);

  /// Where it throws, nothing has changed.
  void add();
  /// The number of the last level, or -1.
  [[nodiscard]] Count top() const { return std::ssize(levels_) - 1; }
  /// Whether no later level can add a state.
  [[nodiscard]] bool stable() const { return top() > 0 && !levels_.back().grown; }
  /// Whether play can go round with no counted pick. A level may then never end.
  [[nodiscard]] bool has_free_loop() const;
  /// Where she wins from the start with so many picks. Past the top, the levels must be stable.
  [[nodiscard]] Expr start(Count picks) const { return levels_[std::min(picks, top())].won[0]; }

  /// The side's proof for that bound, from those starts or from all the others.
  [[nodiscard]] RegionProof proof(Side side, Count picks) const;

 private:
  struct Level {
    /// The counter's conditions for the hero's rules, and for the foe's.
    Both<Side, Expr> applies;
    /// By place.
    std::vector<Expr> won;
    /// By place. The hero's are for the states that are new, and the foe's for all that she has not won.
    Both<Side, std::vector<std::vector<RegionRule>>> rules;
    /// Whether some place whose pick is counted has a new state.
    bool grown = false;
  };

  [[nodiscard]] bool is_free_loop(const std::vector<PlaceId>& group) const;
  /// Adds to the place what she wins in one move. Returns whether that may be anything.
  bool extend(Level& level, PlaceId index, bool must_know);
  /// By the picks that are left, the places that play can come to.
  [[nodiscard]] std::vector<std::set<PlaceId>> reachable(Count picks) const;

  const Terrain& terrain_;
  const Rules& counted_;
  Oracle& oracle_;
  Exprs& exprs_;
  bool faults_win_;
  int counter_;
  /// The places that reach each other with no counted pick, each group after those that it reaches.
  std::vector<std::vector<PlaceId>> groups_;
  std::vector<Level> levels_;
  int steps_ = 0;
};

/// Answers a question with a bound from the levels, or finds the least bound at which the hero wins.
class LevelEngine {
 public:
  /// The game's bound is the most that is tried. With `fewest`, it must have no open parameter.
  /// It and `advance` throw `OutOfQuestions` past so many in all.
  LevelEngine(const CompiledGame& game, bool fewest, std::uint64_t seed, Count most_questions);

  /// Goes on for so many more questions, or for more while the levels are few. Returns whether it has come to an end.
  bool advance(Count questions);

  /// At the end, it has proofs unless faults leave some start with none.
  Regions regions;
  /// The bound at which the hero's proof holds, or at which neither side has one. With `fewest`, the foe's proof is
  /// for one less, if she has one.
  Count bound;

 private:
  [[nodiscard]] bool is_empty(Expr starts);
  void conclude(Count hero_picks, Count foe_picks);

  bool fewest_;
  Rules uncounted_;
  Oracle oracle_;
  Terrain terrain_;
  Levels exact_;
  /// With faults as her wins, where there are any.
  std::optional<Levels> generous_;
};

}  // namespace synth
