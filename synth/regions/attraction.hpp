// The states from which one side forces his way into a target, found backwards a place at a time, with his rules.
#pragma once

#include "synth/regions/oracle.hpp"

namespace synth {

class Attraction {
 public:
  Attraction(const Terrain& terrain, Oracle& oracle, Side side, bool faults_win);

  /// Adds the states of the place, among those `wanted`, from which he wins in one move by `arrival`. Their rules get
  /// that rank, and then a level. Returns whether there are any.
  bool extend(PlaceId place, const Arrival& arrival, Expr wanted, std::vector<Expr> rank);
  /// The same into what he has won so far, for every place. A new state at a head of the loop brings all those
  /// with it that agree on that place's `features`. The rules then prove nothing, but he cannot force his way in.
  bool sweep(const std::vector<std::vector<Expr>>& features = {}, const std::vector<Expr>& forbidden = {});
  /// Into what he has won so far.
  Expr arrives(const Exit& exit);

  /// By place, where its invariant holds.
  std::vector<Expr> won;
  RegionProof proof;
  /// Set where a sweep has taken in a state that is forbidden.
  bool overshot = false;
  /// Whether the likely moves are tried first. Their terms are short, but would grow from one exact level to the next.
  bool guesses_moves = false;

 private:
  /// Rules whose guards cover where the mover has a move that meets the condition.
  std::vector<RegionRule> moves_for(const Place& place, Expr condition, Expr care, Expr wanted);
  std::vector<RegionRule> rules_for(int index, const Arrival& arrival, Expr wanted);
  bool widen(PlaceId place, const std::vector<Expr>& features, Expr forbidden);

  const Terrain* terrain_;
  Oracle* oracle_;
  bool faults_win_;
  int level_ = 0;
};

}  // namespace synth
