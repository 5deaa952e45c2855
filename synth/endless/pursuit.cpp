#include "synth/endless/pursuit.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "base/lists.hpp"
#include "kernel/arithmetic/sums.hpp"

namespace synth::endless {
namespace {

/// Whether a term is at most zero. Where its variables cancel, that is a constant.
Expr is_not_positive(Exprs& exprs, Expr term) {
  LocalView view(exprs, {});
  const Sum sum = view.sum(term);
  return view.cube().empty() ? compared(exprs, sum, Relation::kAtMost) : exprs.at_most(term, kZero);
}

}  // namespace

Pursuit::Pursuit(const Terrain& terrain, Exprs& exprs, Steps& steps, Unions& unions, Side side)
    : terrain_(terrain),
      rules_(terrain.rules),
      exprs_(exprs),
      steps_(steps),
      unions_(unions),
      side_(side),
      won_(rules_.places.size(), kZero) {
  std::set<Count, std::greater<>> colours;
  for (const Place& place : rules_.places) {
    for (const Count colour : colours_of(exprs_, place.colour)) colours.insert(colour);
  }
  colours_.assign(colours.begin(), colours.end());
  for (const Expr test : terrain.tests) unions_.add_borders(test, borders_);
}

Expr Pursuit::colour_at(PlaceId hub) const {
  return rules_.places[hub].colour == kNoExpr ? kZero : rules_.places[hub].colour;
}

Expr Pursuit::open_at(PlaceId hub, const Task& task, const Sets& won) {
  return exprs_.all({task.domain[hub], exprs_.negation(won[hub])});
}

bool Pursuit::is_empty(PlaceId hub, Expr region) {
  return unions_.is_empty(exprs_.all({terrain_.invariants[hub], region}));
}

/// The odd numbers are for the spokes.
Expr Pursuit::new_level() { return exprs_.constant(2 * ++levels_); }

int Pursuit::leaps_in(const Task& task) {
  return static_cast<int>(std::ranges::count(task.stages, kNoExpr, &Stage::level));
}

/// The same task as one level of its own ranks, for a part whose ranks go on in that colour.
Pursuit::Task Pursuit::within(Task task, Count colour) {
  task.stages.push_back({std::exchange(task.colour, colour), new_level()});
  return task;
}

Expr Pursuit::lands(const Task& task, PlaceId hub, PlaceId from, const Exit& exit, const Sets& into) {
  Substitution& next = steps_.updated(exit);
  Expr well = next(into[exit.place]);
  for (const Stage& stage : std::views::reverse(task.stages)) {
    if (stage.leap == nullptr) continue;
    const auto& [terms, won_before, hoped] = *stage.leap;
    const Expr is_out = next(won_before[exit.place]);
    if (is_out == kOne || terms[exit.place] == kNoExpr || !steps_.can_read(from, terms[hub])) {
      well = is_out;
      continue;
    }
    const Expr rise = exprs_.minus(next(terms[exit.place]), terms[hub]);
    const Expr falls = exprs_.all({is_not_positive(exprs_, exprs_.minus(kZero, terms[hub])),
                                   is_not_positive(exprs_, exprs_.plus(rise, kOne)), next(hoped[exit.place])});
    well = exprs_.any({is_out, falls, exprs_.all({is_not_positive(exprs_, rise), well})});
  }
  return well;
}

/// Adds the states that are wanted, and from which he forces a step into the sets. From a goal, the last entry of the
/// rank is free to rise.
bool Pursuit::extend(const Task& task, PlaceId hub, Expr wanted, const Sets& into, Sets& won, bool is_goal) {
  constexpr int kAboveAllLevels = 1'000'000'000;
  const Expr open = exprs_.all({wanted, open_at(hub, task, won)});
  if (is_empty(hub, open)) return false;
  Step step =
      steps_.step(hub, side_, [&](PlaceId from, const Exit& exit) { return lands(task, hub, from, exit, into); });
  const Expr before = won[hub];
  const Expr after = unions_.united(before, steps_.forced(step, open), terrain_.invariants[hub]);
  if (after == before) return false;
  RankPath path;
  for (const auto& [colour, level, leap] : within(task, 0).stages)
    path.push_back({colour, leap == nullptr ? level : leap->terms[hub]});
  const Expr onward = is_goal ? exprs_.constant(kAboveAllLevels) : exprs_.minus(path.back().term, kOne);
  layers_.push_back({std::move(step), exprs_.all({after, exprs_.negation(before)}), std::move(path), onward});
  won[hub] = after;
  return true;
}

void Pursuit::attract(const Task& task, Sets& won) {
  const int leaps = leaps_in(task);
  const int most_growths = (leaps == 0 ? 8 : 3) * patience_;
  const bool may_leap = leaps < (patience_ == 1 ? 1 : 2);
  const Solver solver = [this](const Task& inner, Sets& sets) { attract(inner, sets); };
  Growths growths;
  std::set<PlaceId> stale(task.hubs.begin(), task.hubs.end());
  while (!stale.empty()) {
    // A hub that leads to itself is finished first, so that those before it see it whole.
    const PlaceId hub = *std::ranges::find_if(task.hubs, [&](PlaceId one) { return stale.contains(one); });
    stale.erase(hub);
    const Sets before = won;
    Growth& growth = growths[hub];
    if (growth.times >= most_growths || !extend(task, hub, kOne, before, won, false)) continue;
    note_growth(growth, before[hub], won[hub]);
    if (may_leap) try_leaps(task, hub, growths, won, solver);
    for (const PlaceId other : task.hubs) {
      if (std::ranges::any_of(steps_.after(other), [&](PlaceId next) { return won[next] != before[next]; }))
        stale.insert(other);
    }
  }
}

/// The greatest part of the domain that the solver wins, when that part is its domain. After so many rounds, what a
/// hub keeps losing is given up wholesale. Returns false, and adds nothing, once what is left is not worthwhile.
bool Pursuit::sustain(Task task, Sets& won, int exact_rounds, const Solver& solver,
                      const std::function<bool(const Sets&)>& is_worthwhile) {
  const std::size_t sound_layers = layers_.size();
  std::map<PlaceId, std::pair<int, Bounds>> losses;
  const auto shrink = [&](PlaceId hub, Expr kept) {
    auto& [times, stops] = losses[hub];
    if (times == 0) {
      stops = borders_;
      unions_.add_borders(open_at(hub, task, won), stops);
    }
    if (++times > exact_rounds)
      return unions_.shrunk_further(task.domain[hub], kept, won[hub], terrain_.invariants[hub], stops);
    unions_.add_borders(kept, stops);
    return kept;
  };
  try {
    for (; is_worthwhile(task.domain); layers_.resize(sound_layers)) {
      Sets reached = won;
      solver(task, reached);
      bool holds = true;
      for (const PlaceId hub : task.hubs) {
        if (is_empty(hub, open_at(hub, task, reached))) continue;
        holds = false;
        task.domain[hub] = shrink(hub, reached[hub]);
      }
      if (!holds) continue;
      won = std::move(reached);
      return true;
    }
  } catch (...) {
    layers_.resize(sound_layers);
    throw;
  }
  return false;
}

void Pursuit::solve(Task task, Sets& won) {
  std::erase_if(task.hubs, [&](PlaceId hub) { return is_empty(hub, open_at(hub, task, won)); });
  const auto colour = std::ranges::find_if(colours_, [&](Count one) {
    return std::ranges::any_of(task.hubs, [&](PlaceId hub) {
      const Expr has_it = exprs_.equal(colour_at(hub), exprs_.constant(Rational::of(one)));
      return !is_empty(hub, exprs_.all({has_it, open_at(hub, task, won)}));
    });
  });
  if (colour == colours_.end()) return;
  if (served_by(rules_, *colour) == side_) {
    seek_colour(within(task, *colour - 1), *colour, won);
  } else {
    shun_colour(within(task, *colour), won);
  }
}

/// Where he wins without meeting that colour again.
void Pursuit::solve_below(const Task& task, Count colour, Sets& won) {
  Task rest = task;
  for (const PlaceId hub : task.hubs)
    rest.domain[hub] =
        exprs_.all({task.domain[hub], exprs_.less(colour_at(hub), exprs_.constant(Rational::of(colour)))});
  solve(std::move(rest), won);
}

/// The greatest colour is his. He wins where he can stay in a region, and from all of it either come to that colour or
/// win without it.
void Pursuit::seek_colour(const Task& task, Count colour, Sets& won) {
  const Solver round = [&](const Task& hoped, Sets& reached) {
    Sets region = reached;
    for (const PlaceId hub : hoped.hubs) region[hub] = exprs_.any({reached[hub], hoped.domain[hub]});
    for (const PlaceId hub : hoped.hubs)
      extend(hoped, hub, exprs_.equal(colour_at(hub), exprs_.constant(Rational::of(colour))), region, reached, true);
    if (colour == 0) return;
    attract(hoped, reached);
    solve_below(hoped, colour, reached);
  };
  sustain(task, won, 1 + (2 * patience_), round, [](const Sets& /*hoped*/) { return true; });
}

/// The greatest colour is the other's. Each round adds where he wins without it, and where he forces his way there.
void Pursuit::shun_colour(const Task& task, Sets& won) {
  const Solver round = [&](const Task& part, Sets& reached) {
    if (leaps_in(part) > leaps_in(task)) attract(part, reached);
    const Sets before = reached;
    solve_below(part, task.colour, reached);
    if (reached != before) attract(part, reached);
  };
  attract(task, won);
  Growths growths;
  for (int rounds = 0; rounds < 3 * patience_; ++rounds) {
    const Sets before = won;
    round(task, won);
    std::vector<PlaceId> grown = task.hubs;
    std::erase_if(grown, [&](PlaceId hub) { return won[hub] == before[hub]; });
    if (grown.empty()) return;
    for (const PlaceId hub : grown) note_growth(growths[hub], before[hub], won[hub]);
    const Sets exact = won;
    for (const PlaceId hub : grown) {
      if (leaps_in(task) == 0 && won == exact) try_leaps(task, hub, growths, won, round);
    }
  }
}

void Pursuit::attract(const std::vector<PlaceId>& hubs, const Sets& domain, int patience) {
  patience_ = patience;
  attract({hubs, domain, {}, colours_[0]}, won_);
}

void Pursuit::outlast(const std::vector<PlaceId>& hubs, const Sets& domain, int patience) {
  patience_ = patience;
  solve({hubs, domain, {}, colours_[0]}, won_);
}

RegionProof Pursuit::proof() {
  std::vector<RankedRule> ranked;
  for (const Layer& layer : layers_) {
    for (auto& [place, rules] : steps_.rules_for(layer.step, layer.region)) {
      RankPath path = layer.path;
      if (place != layer.step.hub) path.back().term = layer.onward;
      // A spoke that cannot read a leap's term leads only to what was won before that leap.
      const auto unread = std::ranges::find_if(
          path, [&, at = place](const RankEntry& entry) { return !steps_.can_read(at, entry.term); });
      if (unread != path.end()) {
        path.erase(unread, path.end());
        path.back().term = exprs_.minus(path.back().term, kOne);
      }
      for (RegionRule& rule : rules) ranked.push_back({place, std::move(rule), path});
    }
  }
  return proof_with_measure(rules_, side_, std::move(ranked));
}

}  // namespace synth::endless
