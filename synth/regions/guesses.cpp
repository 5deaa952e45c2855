#include "synth/regions/guesses.hpp"

#include <algorithm>
#include <set>

namespace synth {
namespace {

/// For each direction, the constants that it is compared with, each with the kind of comparison.
using Marks = std::set<std::pair<Rational, int>>;

std::map<Expr, Marks> marks_in(Exprs& exprs, Expr region) {
  std::map<Expr, Marks> marks;
  for (const Expr comparison : comparisons_in(exprs, region)) {
    for (Expr atom : cube_at(exprs, comparison, {})) {
      if (exprs.op(atom) == Op::kNot) atom = exprs.operands(atom)[0];
      const std::vector<Expr>& sides = exprs.operands(atom);
      if (sides.size() != 2 || exprs.is_constant(sides[0]) == exprs.is_constant(sides[1])) continue;
      const int constant = exprs.is_constant(sides[0]) ? 0 : 1;
      marks[sides[1 - constant]].emplace(exprs.value(sides[constant]),
                                         (2 * static_cast<int>(exprs.op(atom))) + constant);
    }
  }
  return marks;
}

/// The least distance at which the marks recur, away from their two ragged ends.
std::optional<Rational> period_of(const Marks& all) {
  const std::vector<std::pair<Rational, int>> marks(all.begin(), all.end());
  if (marks.size() < 4) return std::nullopt;
  const std::size_t first = marks.size() / 5;
  const Rational end = marks[marks.size() - 2 - (marks.size() / 6)].first;
  for (std::size_t next = first + 1; next < marks.size(); ++next) {
    Rational period = marks[next].first - marks[first].first;
    if (2 * period > end - marks[first].first) break;
    const auto recurs = [&](const auto& mark) {
      return (mark.first + period > end || all.contains({mark.first + period, mark.second})) &&
             (mark.first > end || mark.first - period < marks[first].first ||
              all.contains({mark.first - period, mark.second}));
    };
    if (period > 0 && std::all_of(marks.begin() + static_cast<std::ptrdiff_t>(first), marks.end(), recurs))
      return period;
  }
  return std::nullopt;
}

/// The live variables of a place that have too many values to list, and the others.
std::pair<std::vector<Expr>, std::vector<Expr>> wide_and_narrow(const Exprs& exprs, const Place& place) {
  constexpr Count kFewValues = 8;
  std::pair<std::vector<Expr>, std::vector<Expr>> reads;
  for (const int variable : place.live)
    (exprs.variable(variable).range.size(kFewValues) ? reads.second : reads.first).push_back(exprs.read(variable));
  return reads;
}

/// What the rules' own constants say of their scale, so that no guess depends on the unit or the origin of a real.
class Gauge {
 public:
  Gauge(const Terrain& terrain, Exprs& exprs) {
    std::vector<Expr> conditions = terrain.invariants;
    for (const Place& place : terrain.rules.places) {
      conditions.push_back(place.legal);
      for (const Exit& exit : joined(place.endings, place.exits)) {
        conditions.push_back(exit.when);
        for (const auto& [variable, value] : exit.updates) note_update(exprs, variable, value);
      }
    }
    for (const Expr condition : conditions) {
      for (const auto& [direction, marks] : marks_in(exprs, condition)) {
        for (const auto& mark : marks) constants_[direction].insert(mark.first);
      }
    }
    for (const auto& [direction, constants] : constants_) {
      for (const Rational& constant : exprs.range(direction).whole ? std::set<Rational>() : constants) {
        fine_ = gcd(fine_, constant);
        coarse_ = gcd(coarse_, constant - *constants.begin());
      }
      if (!exprs.range(direction).whole) note_moduli(exprs, direction);
    }
    if (fine_ == 0) fine_ = 1;
    if (coarse_ == 0) coarse_ = fine_;
  }

  /// The first divides the distances between the constants, which no shift changes. The last divides the constants.
  [[nodiscard]] Values units() const { return coarse_ == fine_ ? Values{fine_} : Values{coarse_, fine_}; }
  /// Those that the rules compare it with, in increasing order.
  [[nodiscard]] Values constants_of(Expr direction) const {
    const auto found = constants_.find(direction);
    return found == constants_.end() ? Values() : Values(found->second.begin(), found->second.end());
  }
  /// The least of those, or else 0.
  [[nodiscard]] Rational origin_of(Expr direction) const { return joined(constants_of(direction), {0})[0]; }

 private:
  void note_distance(const Rational& distance) {
    fine_ = gcd(fine_, distance);
    coarse_ = gcd(coarse_, distance);
  }

  void note_update(Exprs& exprs, int variable, Expr value) {
    if (exprs.variable(variable).range.whole) return;
    const Sum sum = LocalView(exprs, {}).sum(value);
    fine_ = gcd(fine_, sum.constant);
    if (sum.parts.size() == 1 && sum.factor(exprs.read(variable)) == 1) note_distance(sum.constant);
    note_moduli(exprs, value);
  }

  void note_moduli(Exprs& exprs, Expr number) {
    for (const auto& part : LocalView(exprs, {}).sum(number).parts) {
      if (exprs.op(part.first) == Op::kModulo) note_distance(exprs.value(exprs.operands(part.first)[1]));
    }
  }

  std::map<Expr, std::set<Rational>> constants_;
  Rational fine_;
  Rational coarse_;
};

struct Recipe {
  /// For all the variables, and for a real in units. 0 is none, and nothing is each direction's own period.
  std::optional<int> modulus;
  Rational unit = 1;
  /// The comparisons of so many levels are kept.
  std::size_t levels = 0;
  bool differences = false;
  /// Whether the rules' own tests are kept too.
  bool own_tests = false;
};

/// The boundaries of the levels at one place.
std::map<Expr, Marks> marks_at(const Terrain& terrain, Exprs& exprs, PlaceId place,
                               const std::vector<std::vector<Expr>>& levels) {
  // On a line, the plainest form of the last level has no boundary but its true ones.
  if (exprs.variables_in({levels.back()[place]}).size() == 1)
    return marks_in(exprs, simplified(exprs, levels.back()[place], terrain.invariants[place]));
  std::map<Expr, Marks> marks;
  for (const std::vector<Expr>& level : levels) {
    for (auto& [direction, more] : marks_in(exprs, level[place])) marks[direction].merge(more);
  }
  return marks;
}

/// The parameters that the rules no longer read at the place, but that its variables are known to add up to.
std::vector<Expr> totals_at(const Terrain& terrain, const Exprs& exprs, PlaceId place) {
  std::vector<Expr> equalities = parts_of(exprs, Op::kAnd, terrain.invariants[place]);
  std::erase_if(equalities, [&](Expr test) { return exprs.op(test) != Op::kEqual; });
  std::vector<Expr> totals;
  for (const int variable : exprs.variables_in(equalities)) {
    if (std::ranges::count(terrain.rules.places[place].live, variable) == 0) totals.push_back(exprs.read(variable));
  }
  return totals;
}

std::vector<Expr> features_at(const Terrain& terrain, Exprs& exprs, PlaceId place,
                              const std::vector<std::vector<Expr>>& levels, std::map<Expr, Marks> marks,
                              const Gauge& gauge, const Recipe& recipe) {
  constexpr std::size_t kMostToCompare = 3;
  auto [wide, narrow] = wide_and_narrow(exprs, terrain.rules.places[place]);
  std::set<Expr> features(narrow.begin(), narrow.end());
  for (std::size_t level = 0; level < recipe.levels; ++level) {
    for (const Expr comparison : comparisons_in(exprs, levels[level][place])) features.insert(comparison);
  }
  for (const Expr test : recipe.own_tests ? terrain.tests_at(exprs, place) : std::vector<Expr>()) {
    if (exprs.op(test) != Op::kNot) features.insert(test);
  }
  // Multiples of a real are isolated points, so they can matter only where the levels have equalities.
  const bool has_equality = std::ranges::any_of(comparisons_in(exprs, levels.back()[place]),
                                                [&](Expr test) { return exprs.op(test) == Op::kEqual; });
  wide = joined(wide, totals_at(terrain, exprs, place));
  for (const Expr variable : wide) marks[variable];
  for (const auto& [direction, constants] : marks) {
    const bool is_variable = std::ranges::count(wide, direction) > 0 && (has_equality || exprs.range(direction).whole);
    const Rational unit = exprs.range(direction).whole ? 1 : recipe.unit;
    const Rational modulus =
        recipe.modulus ? (is_variable ? *recipe.modulus * unit : 0) : period_of(constants).value_or(0);
    const Expr rest = exprs.make(Op::kModulo, {direction, exprs.constant(modulus)});
    if (modulus == 0) continue;
    const Rational offset = computed(Op::kModulo, gauge.origin_of(direction), recipe.modulus ? unit : modulus);
    features.insert(exprs.range(rest).whole ? rest : exprs.equal(rest, exprs.constant(offset)));
    for (const auto& mark : recipe.modulus || exprs.range(rest).whole ? Marks() : constants) {
      const Expr boundary = exprs.constant(computed(Op::kModulo, mark.first, modulus));
      features.insert({exprs.equal(rest, boundary), exprs.at_most(rest, boundary)});
    }
  }
  for (std::size_t i = 0; recipe.differences && wide.size() <= kMostToCompare && i < wide.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j)
      features.insert({exprs.equal(wide[j], wide[i]), exprs.at_most(wide[j], wide[i])});
  }
  return {features.begin(), features.end()};
}

Expr magnitude_of(Exprs& exprs, Expr value) {
  return exprs.choice(exprs.at_most(kZero, value), value, exprs.minus(kZero, value));
}

/// The variables of the head that change in its group.
std::vector<Expr> moving_variables(const Terrain& terrain, const Exprs& exprs, const std::vector<PlaceId>& group,
                                   PlaceId head) {
  std::set<Expr> moving;
  for (const PlaceId place : group) {
    for (const Exit& exit : terrain.rules.places[place].exits) {
      for (const auto& [variable, value] : exit.updates) {
        if (terrain.group_of[exit.place] == terrain.group_of[place] &&
            std::ranges::count(terrain.rules.places[head].live, variable) > 0)
          moving.insert(exprs.read(variable));
      }
    }
  }
  return {moving.begin(), moving.end()};
}

/// For each variable of the head that the place lacks: what the head's invariant makes it equal to, or else 0.
Substitution stand_ins(const Terrain& terrain, Exprs& exprs, PlaceId head, PlaceId place) {
  const std::vector<int> known = terrain.variables_at(place);
  const auto is_known = [&](int variable) { return std::ranges::binary_search(known, variable); };
  Substitution result(exprs);
  for (const int variable : terrain.rules.places[head].live) {
    Expr term = kZero;
    for (const Expr test : parts_of(exprs, Op::kAnd, terrain.invariants[head])) {
      Sum gap = exprs.op(test) == Op::kEqual
                    ? LocalView(exprs, {}).sum(exprs.minus(exprs.operands(test)[0], exprs.operands(test)[1]))
                    : Sum();
      const Rational factor = gap.factor(exprs.read(variable));
      gap.parts.erase(exprs.read(variable));
      if (factor != 0 && std::ranges::all_of(exprs.variables_in({expr_of(exprs, gap)}), is_known))
        term = expr_of(exprs, gap.times(-1 / factor));
    }
    if (!is_known(variable)) result.bind(variable, term);
  }
  return result;
}

std::vector<std::vector<Expr>> ranks_over(Exprs& exprs, const std::vector<Expr>& moving, const Gauge& gauge) {
  constexpr int kFineSteps = 100;
  constexpr int kFarAway = 1'000'000;
  constexpr std::size_t kMostToPair = 4;
  // A real rank must fall by 1, so it is counted in small steps.
  const Rational unit = gauge.units().back();
  const auto in_units = [&](Expr size) {
    return exprs.range(size).whole ? size : exprs.times(exprs.constant(1 / unit), size);
  };
  const auto scaled = [&](Expr rank) {
    return exprs.range(rank).whole ? rank : exprs.times(exprs.constant(kFineSteps / unit), rank);
  };
  std::vector<Expr> sizes;
  for (const Expr variable : moving) sizes.push_back(magnitude_of(exprs, variable));
  std::vector<std::vector<Expr>> ranks = {{scaled(exprs.make(Op::kAdd, sizes))}};
  for (std::size_t i = 0; i < moving.size(); ++i) {
    ranks.push_back({scaled(sizes[i])});
    for (std::size_t j = 0; j < moving.size() && moving.size() <= kMostToPair; ++j) {
      if (j != i) ranks.push_back({scaled(sizes[i]), scaled(sizes[j])});
      if (j < i)
        ranks.insert(ranks.end(), {{scaled(magnitude_of(exprs, exprs.minus(moving[i], moving[j])))},
                                   {scaled(exprs.plus(sizes[i], sizes[j]))}});
    }
  }
  for (std::size_t i = 0; i < moving.size(); ++i) {
    const Expr far = exprs.constant(exprs.range(moving[i]).whole ? kFarAway : kFarAway * gauge.units()[0]);
    for (const int sign : {1, -1}) {
      const Expr factor = exprs.constant(sign);
      ranks.push_back({scaled(exprs.plus(far, exprs.times(factor, moving[i])))});
      if (moving.size() == 1)
        ranks.push_back({exprs.times(factor, exprs.make(Op::kFloor, {exprs.times(factor, in_units(sizes[i]))}))});
    }
  }
  // The goal may lie away from 0. For a real that the rules never compare with 0, it is likely to.
  for (const Expr variable : moving) {
    const Values goals = gauge.constants_of(variable);
    const bool likely = moving.size() == 1 && !exprs.range(variable).whole && std::ranges::count(goals, 0) == 0;
    for (const Rational& goal : goals) {
      const Expr distance = magnitude_of(exprs, exprs.plus(variable, exprs.constant(-goal)));
      if (goal != 0) ranks.insert(likely ? ranks.begin() : ranks.end(), {scaled(distance)});
    }
  }
  return ranks;
}

/// The numbers of which the region asks whether a real is a multiple, from the largest down.
std::set<Rational, std::greater<>> real_moduli(const Exprs& exprs, Expr region) {
  std::set<Rational, std::greater<>> moduli;
  for (const Expr test : comparisons_in(exprs, region)) {
    for (const Expr rest : exprs.operands(test)) {
      if (exprs.op(rest) == Op::kModulo && !exprs.range(rest).whole)
        moduli.insert(exprs.value(exprs.operands(rest)[1]));
    }
  }
  return moduli;
}

/// The least of the reals that is a multiple, and otherwise their sum.
std::vector<RankCase> least_multiple(Exprs& exprs, const std::vector<Expr>& moving, const Rational& of,
                                     const Gauge& gauge) {
  const Expr modulus = exprs.constant(of);
  const Expr unit = exprs.constant(1 / of);
  std::vector<Expr> heights = {modulus};
  std::vector<RankCase> cases;
  for (const Expr real : moving) {
    const Rational origin = gauge.origin_of(real);
    const Expr offset = exprs.constant(computed(Op::kModulo, origin, of));
    heights.push_back(exprs.plus(real, exprs.constant(-origin)));
    cases.push_back(
        {{exprs.times(unit, heights.back())}, exprs.equal(exprs.make(Op::kModulo, {real, modulus}), offset)});
  }
  return joined(cases, {{{exprs.times(unit, exprs.make(Op::kAdd, heights))}}});
}

/// The simplest first.
std::vector<Recipe> recipes_for(const Gauge& gauge, std::size_t levels) {
  std::vector<Recipe> moduli = {{0}};
  for (int multiple = 1; std::cmp_less_equal(multiple, levels); ++multiple) {
    for (const Rational& unit : gauge.units()) moduli.push_back({multiple, unit});
    if (multiple == 1) moduli.push_back({std::nullopt});
  }
  std::vector<Recipe> recipes;
  for (const std::size_t kept : std::set<std::size_t>{0, 1, levels / 2}) {
    for (const bool differences : {false, true}) {
      for (const Recipe& one : moduli) recipes.push_back({one.modulus, one.unit, kept, differences});
      if (kept == 0 && !differences) recipes.push_back({.modulus = 0, .own_tests = true});
    }
  }
  return recipes;
}

}  // namespace

std::vector<Features> guess_features(const Terrain& terrain, Exprs& exprs,
                                     const std::vector<std::vector<Expr>>& levels) {
  std::vector<Features> guesses;
  std::vector<std::map<Expr, Marks>> marks(terrain.is_head.size());
  for (PlaceId place = kStartPlace; place < std::ssize(marks); ++place) {
    if (terrain.is_head[place]) marks[place] = marks_at(terrain, exprs, place, levels);
  }
  const Gauge gauge(terrain, exprs);
  for (const Recipe& recipe : recipes_for(gauge, levels.size())) {
    Features features(terrain.rules.places.size());
    for (PlaceId place = kStartPlace; place < std::ssize(features); ++place) {
      if (terrain.is_head[place])
        features[place] = features_at(terrain, exprs, place, levels, marks[place], gauge, recipe);
      std::erase_if(features[place], [&](Expr feature) { return exprs.is_constant(feature); });
    }
    guesses.push_back(std::move(features));
  }
  return guesses;
}

std::vector<Ranks> guess_ranks(const Terrain& terrain, Exprs& exprs, const std::vector<PlaceId>& group,
                               const std::vector<Expr>& regions) {
  const PlaceId head =
      *std::find_if(group.rbegin(), group.rend(), [&](PlaceId place) { return terrain.is_head[place]; });
  const std::vector<Expr> moving = moving_variables(terrain, exprs, group, head);
  const Gauge gauge(terrain, exprs);
  std::vector<std::vector<RankCase>> at_head;
  for (const Rational& modulus : real_moduli(exprs, regions[head])) {
    if (moving.size() > 1 && modulus > 0) at_head.push_back(least_multiple(exprs, moving, modulus, gauge));
  }
  for (const std::vector<Expr>& rank : ranks_over(exprs, moving, gauge)) at_head.push_back({{rank}});
  std::vector<Ranks> guesses;
  for (const std::vector<RankCase>& cases : at_head) {
    Ranks ranks(regions.size());
    for (const PlaceId place : group) {
      Substitution there = stand_ins(terrain, exprs, head, place);
      for (RankCase& one : ranks[place] = cases) {
        one.when = there(one.when);
        for (Expr& entry : one.rank) entry = there(entry);
      }
    }
    if (std::ranges::count(guesses, ranks) == 0) guesses.push_back(std::move(ranks));
  }
  return guesses;
}

}  // namespace synth
