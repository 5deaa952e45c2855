// The guesses of a pursuit. A bound that moves outwards from one level to the next will go on doing so, and then the
// distance past it is what falls.
#include <algorithm>
#include <ranges>

#include "base/components.hpp"
#include "base/lists.hpp"
#include "synth/endless/pursuit.hpp"

namespace synth::endless {
namespace {

/// How far each bound has moved, from the nearest of the old cubes that has the same directions.
std::optional<Values> strides_from(const std::vector<std::vector<Bound>>& old, const std::vector<Bound>& cube) {
  std::optional<std::pair<Rational, Values>> nearest;
  for (const std::vector<Bound>& earlier : old) {
    if (!std::ranges::equal(earlier, cube, {}, &Bound::direction, &Bound::direction)) continue;
    std::pair<Rational, Values> moved;
    for (std::size_t i = 0; i < cube.size(); ++i)
      moved.first = moved.first + moved.second.emplace_back(cube[i].limit - earlier[i].limit).magnitude();
    if (!nearest || moved < *nearest) nearest = std::move(moved);
  }
  return nearest ? std::optional(nearest->second) : std::nullopt;
}

}  // namespace

/// Where a bound moves by an amount that depends on the parameters, it turns from level to level. This is that amount,
/// from the nearest of the old bounds that differs in nothing else, or else 0.
Expr Pursuit::turn_from(const Bounds& old, const Bound& bound) {
  const auto is_parameter = [&](Expr part) {
    return std::ranges::any_of(rules_.parameters, [&](int parameter) { return exprs_.read(parameter) == part; });
  };
  const auto size = [](const Sum& sum) { return sum.parts.begin()->second.magnitude(); };
  if (rules_.parameters.empty()) return kZero;
  LocalView view(exprs_, {});
  const Sum now = view.sum(unions_.excess({bound.direction, 0}));
  std::optional<Sum> least;
  for (const Bound& earlier : old) {
    const Sum turn = Sum(now).add(view.sum(unions_.excess({earlier.direction, 0})), -1);
    if (turn.parts.empty() || !std::ranges::all_of(std::views::keys(turn.parts), is_parameter)) continue;
    if (!least || size(turn) < size(*least)) least = turn;
  }
  return least && !std::ranges::all_of(std::views::keys(now.parts), is_parameter) ? expr_of(exprs_, *least) : kZero;
}

void Pursuit::note_growth(Growth& growth, Expr before, Expr after) {
  const std::vector<std::vector<Bound>> old_cubes = unions_.cubes_in(before);
  Bounds old;
  for (const std::vector<Bound>& cube : old_cubes) old.insert(cube.begin(), cube.end());
  ++growth.times;
  growth.latest.clear();
  for (const std::vector<Bound>& cube : unions_.cubes_in(after)) {
    const std::optional<Values> strides = strides_from(old_cubes, cube);
    for (std::size_t i = 0; i < cube.size(); ++i) {
      const Bound& bound = cube[i];
      Frontier frontier{bound, {}};
      if (strides && (*strides)[i] > 0) {
        frontier.stride = (*strides)[i];
        const bool recedes = std::ranges::min(*strides) < 0;
        frontier.hopes.insert(recedes ? frontier.hopes.begin() : frontier.hopes.end(), unions_.swept(cube, *strides));
      } else if (strides || old.contains(bound)) {
        continue;
      } else if (const auto next = old.lower_bound({bound.direction, bound.limit, false});
                 next != old.begin() && std::prev(next)->direction == bound.direction) {
        frontier.stride = bound.limit - std::prev(next)->limit;
      } else {
        frontier.turn = turn_from(old, bound);
      }
      if (frontier.hopes.back() == frontier.hopes.front()) frontier.hopes.resize(1);
      growth.limits[bound.direction] = bound.limit;
      growth.latest.push_back(std::move(frontier));
    }
  }
}

/// One for each direction, the likeliest first. Those that have not been seen to move wait until growth persists.
std::vector<Pursuit::Frontier> Pursuit::frontiers_to_try(const Growth& growth, Expr region) {
  constexpr int kPersistent = 4;
  constexpr Count kFewValues = 4;
  std::vector<Frontier> all = growth.latest;
  for (const std::vector<Bound>& cube : unions_.cubes_in(region)) {
    for (const Bound& bound : cube) all.push_back({bound, {}});
  }
  std::ranges::stable_partition(all, [](const Frontier& one) { return one.stride.has_value(); });
  std::vector<Frontier> chosen;
  std::set<Direction> seen;
  for (const Frontier& one : all) {
    if ((one.stride || growth.times >= kPersistent) && !exprs_.range(one.bound.direction.term).size(kFewValues) &&
        std::ssize(chosen) < 2 + (2 * patience_) && seen.insert(one.bound.direction).second)
      chosen.push_back(one);
  }
  return chosen;
}

/// The hub alone if it leads to itself, and all the hubs with something left to win that go round with it.
std::vector<std::vector<PlaceId>> Pursuit::loops_through(PlaceId hub, const Task& task, const Sets& won, Expr term) {
  std::vector<std::vector<PlaceId>> next(won.size());
  for (const PlaceId one : task.hubs) {
    if (steps_.can_read(one, term) && !is_empty(one, open_at(one, task, won))) next[one] = steps_.after(one);
  }
  const std::vector<PlaceId> around = components(next, {hub}).back();
  std::vector<std::vector<PlaceId>> loops;
  if (std::ranges::count(next[hub], hub) > 0) loops.push_back({hub});
  if (around.size() > 1)
    std::erase_if(loops.emplace_back(task.hubs), [&](PlaceId one) { return std::ranges::count(around, one) == 0; });
  return loops;
}

bool Pursuit::leap_past(const Frontier& frontier, const Task& task, PlaceId hub, Growths& growths, Sets& won,
                        const Solver& solver) {
  constexpr int kFineStrides = 16;
  const Direction direction = frontier.bound.direction;
  const bool whole = exprs_.range(direction.term).whole;
  const Rational stride = frontier.stride.value_or(Rational(1) / (whole ? 1 : kFineStrides));
  const Rational unit = whole ? 1 : stride / patience_;
  const auto distance = [&](const Rational& limit) {
    return exprs_.times(exprs_.constant(1 / unit), unions_.excess({direction, limit - frontier.stride.value_or(0)}));
  };
  for (const std::vector<PlaceId>& loop : loops_through(hub, task, won, direction.term)) {
    // Where the term rises and falls on the way round, each hub's own frontier makes up for that.
    std::vector<Expr> alike(won.size(), kNoExpr);
    std::vector<Expr> apart = alike;
    for (const PlaceId one : loop) {
      const std::map<Direction, Rational>& limits = growths[one].limits;
      alike[one] = distance(frontier.bound.limit);
      apart[one] = one != hub && limits.contains(direction) ? distance(limits.at(direction)) : alike[one];
    }
    std::vector<std::vector<Expr>> choices = {alike};
    if (apart != alike) choices.push_back(apart);
    if (loop.size() > 1 && frontier.turn != kZero) {
      for (const PlaceId one : loop)
        apart[one] =
            one == hub ? alike[one] : exprs_.plus(alike[one], exprs_.times(exprs_.constant(1 / unit), frontier.turn));
      choices.insert(choices.begin(), apart);
    }
    for (const Expr hope : frontier.hopes) {
      Task part{loop, task.domain, task.stages, task.colour};
      part.domain[hub] = exprs_.all({part.domain[hub], hope});
      for (const std::vector<Expr>& terms : choices) {
        if (leap(part, hub, terms, stride / unit, won, solver)) return true;
      }
    }
  }
  return false;
}

void Pursuit::try_leaps(const Task& task, PlaceId hub, Growths& growths, Sets& won, const Solver& solver) {
  Growth& growth = growths[hub];
  if (growth.times < growth.next_leap) return;
  const std::vector<Frontier> frontiers = frontiers_to_try(growth, won[hub]);
  const auto successes = std::ranges::count_if(
      frontiers, [&](const Frontier& one) { return leap_past(one, task, hub, growths, won, solver); });
  growth.next_leap = successes > 0 || frontiers.empty() ? growth.times + 1 : 2 * growth.times;
}

/// It succeeds only if it wins a state of the hub that the next few strides would not.
bool Pursuit::leap(Task task, PlaceId hub, std::vector<Expr> terms, const Rational& stride, Sets& won,
                   const Solver& solver) {
  constexpr int kFar = 4;
  const Expr is_far =
      exprs_.all({exprs_.at_most(exprs_.constant(kFar * stride), terms[hub]), exprs_.negation(won[hub])});
  Leap tried{std::move(terms), won, {}};
  task = within(task, task.colour);
  task.stages.push_back({task.colour, kNoExpr, &tried});
  const Solver round = [&](const Task& hoped, Sets& reached) {
    tried.hoped = hoped.domain;
    solver(hoped, reached);
  };
  return sustain(task, won, 1 + patience_, round,
                 [&](const Sets& hoped) { return !is_empty(hub, exprs_.all({hoped[hub], is_far})); });
}

}  // namespace synth::endless
