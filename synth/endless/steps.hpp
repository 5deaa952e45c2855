// One step of play, backwards. Sets of states are kept only at the hubs. Every other place is a spoke: only one hub
// leads to it, with that hub's variables as they were, and its few moves are part of the hub's step.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "kernel/arithmetic/cases.hpp"
#include "kernel/regions/regions.hpp"
#include "synth/regions/oracle.hpp"

namespace synth::endless {

/// By place, where its invariant holds.
using Sets = std::vector<Expr>;

/// What must hold after an exit to a hub, from the place with that number.
using Landing = std::function<Expr(PlaceId from, const Exit&)>;

/// Where one side makes a step from a hub land well.
struct Step {
  PlaceId hub = kStartPlace;
  Side side = Side::kHero;
  /// For the hub and its spokes: where each of its moves is good for him.
  std::map<PlaceId, std::vector<Expr>> good;
};

/// The variables of those picks that the place reads.
std::vector<int> picks_that_matter(const Exprs& exprs, const Place& place);

class Steps {
 public:
  Steps(const Terrain& terrain, Oracle& oracle, bool faults_win);

  [[nodiscard]] bool is_hub(PlaceId place) const { return hub_of_[place] == place; }
  /// The hubs that a step from this one can come to.
  [[nodiscard]] const std::vector<PlaceId>& after(PlaceId hub) const { return after_[hub]; }
  [[nodiscard]] bool can_read(PlaceId place, Expr term) const;

  /// The exit's new values, in place of the old.
  Substitution& updated(const Exit& exit);

  Step step(PlaceId hub, Side side, const Landing& landing);
  /// The states, among those `wanted`, from which he forces the step to land well.
  Expr forced(const Step& step, Expr wanted);
  /// By place, rules with no rank that do so from the region, where he can.
  std::map<PlaceId, std::vector<RegionRule>> rules_for(const Step& step, Expr region);

 private:
  /// A place with its picks made, unless they have too many values to list.
  struct Move {
    std::vector<Expr> picks;
    Place place;
  };

  void list_moves(int index);
  void find_spokes();
  std::vector<Expr> good_moves(PlaceId place, Side side, const Arrival& arrival);
  /// For a place whose moves are listed.
  Expr forced_at(PlaceId place, const Step& step);
  /// Rules that cover the states `wanted` in which some values of the hub's picks meet the condition.
  std::vector<RegionRule> open_moves(PlaceId hub, Expr condition, Expr wanted);
  /// Rules for the place that cover the condition, once the substitution has been made in their guards.
  void add_listed_rules(PlaceId place, const Step& step, Expr condition, Substitution& arrival,
                        std::vector<RegionRule>& rules);

  const Terrain& terrain_;
  const Rules& rules_;
  Oracle& oracle_;
  Exprs& exprs_;
  bool faults_win_;
  /// These are by place.
  std::vector<std::vector<Move>> moves_;
  std::vector<bool> is_listed_;
  std::vector<PlaceId> hub_of_;
  std::vector<std::vector<PlaceId>> after_;
  std::map<Replacements, Substitution> updates_;
  std::map<std::tuple<PlaceId, Expr, Expr>, std::vector<RegionRule>> open_moves_;
};

}  // namespace synth::endless
