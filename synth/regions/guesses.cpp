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

struct Recipe {
  /// For all the variables. 0 is none, and nothing is each direction's own period.
  std::optional<Rational> modulus;
  /// The comparisons of so many levels are kept.
  std::size_t levels = 0;
  bool differences = false;
};

/// The boundaries of the levels at one place.
std::map<Expr, Marks> marks_at(const Terrain& terrain, Exprs& exprs, int place,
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

std::vector<Expr> features_at(const Terrain& terrain, Exprs& exprs, int place,
                              const std::vector<std::vector<Expr>>& levels, std::map<Expr, Marks> marks,
                              const Recipe& recipe) {
  constexpr std::size_t kMostToCompare = 3;
  const auto [wide, narrow] = wide_and_narrow(exprs, terrain.rules.places[place]);
  std::set<Expr> features(narrow.begin(), narrow.end());
  for (std::size_t level = 0; level < recipe.levels; ++level) {
    for (const Expr comparison : comparisons_in(exprs, levels[level][place])) features.insert(comparison);
  }
  // Multiples of a real are isolated points, so they can matter only where the levels have equalities.
  const bool has_equality = std::ranges::any_of(comparisons_in(exprs, levels.back()[place]),
                                                [&](Expr test) { return exprs.op(test) == Op::kEqual; });
  for (const Expr variable : wide) marks[variable];
  for (const auto& [direction, constants] : marks) {
    const bool is_variable = std::ranges::count(wide, direction) > 0 && (has_equality || exprs.range(direction).whole);
    const Rational modulus = recipe.modulus ? (is_variable ? *recipe.modulus : 0) : period_of(constants).value_or(0);
    const Expr rest = exprs.make(Op::kModulo, {direction, exprs.constant(modulus)});
    if (modulus == 0) continue;
    features.insert(exprs.range(rest).whole ? rest : exprs.equal(rest, kZero));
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
std::vector<Expr> moving_variables(const Terrain& terrain, const Exprs& exprs, const std::vector<int>& group,
                                   int head) {
  std::set<Expr> moving;
  for (const int place : group) {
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
Substitution stand_ins(const Terrain& terrain, Exprs& exprs, int head, int place) {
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

std::vector<std::vector<Expr>> ranks_over(Exprs& exprs, const std::vector<Expr>& moving) {
  constexpr int kFineSteps = 100;
  constexpr int kFarAway = 1'000'000;
  constexpr std::size_t kMostToPair = 4;
  // A real rank must fall by 1, so it is counted in small steps.
  const auto scaled = [&](Expr rank) {
    return exprs.range(rank).whole ? rank : exprs.times(exprs.constant(kFineSteps), rank);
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
    for (const int sign : {1, -1}) {
      const Expr factor = exprs.constant(sign);
      ranks.push_back({scaled(exprs.plus(exprs.constant(kFarAway), exprs.times(factor, moving[i])))});
      if (moving.size() == 1)
        ranks.push_back({exprs.times(factor, exprs.make(Op::kFloor, {exprs.times(factor, sizes[i])}))});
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
std::vector<RankCase> least_multiple(Exprs& exprs, const std::vector<Expr>& moving, const Rational& of) {
  const Expr modulus = exprs.constant(of);
  const Expr unit = exprs.constant(1 / of);
  std::vector<RankCase> cases;
  for (const Expr real : moving)
    cases.push_back({{exprs.times(unit, real)}, exprs.equal(exprs.make(Op::kModulo, {real, modulus}), kZero)});
  return joined(cases, {{{exprs.times(unit, exprs.make(Op::kAdd, joined(moving, {modulus})))}}});
}

}  // namespace

std::vector<Features> guess_features(const Terrain& terrain, Exprs& exprs,
                                     const std::vector<std::vector<Expr>>& levels) {
  std::vector<Features> guesses;
  std::vector<std::map<Expr, Marks>> marks(terrain.is_head.size());
  for (int place = 0; place < std::ssize(marks); ++place) {
    if (terrain.is_head[place]) marks[place] = marks_at(terrain, exprs, place, levels);
  }
  std::vector<std::optional<Rational>> moduli = {0, 1, std::nullopt};
  for (int modulus = 2; modulus <= std::ssize(levels); ++modulus) moduli.emplace_back(modulus);
  for (const std::size_t kept : std::set<std::size_t>{0, 1, levels.size() / 2}) {
    for (const bool differences : {false, true}) {
      for (const auto& modulus : moduli) {
        Features features(terrain.rules.places.size());
        for (int place = 0; place < std::ssize(features); ++place) {
          if (terrain.is_head[place])
            features[place] = features_at(terrain, exprs, place, levels, marks[place], {modulus, kept, differences});
          std::erase_if(features[place], [&](Expr feature) { return exprs.is_constant(feature); });
        }
        guesses.push_back(std::move(features));
      }
    }
  }
  return guesses;
}

std::vector<Ranks> guess_ranks(const Terrain& terrain, Exprs& exprs, const std::vector<int>& group,
                               const std::vector<Expr>& regions) {
  const int head = *std::find_if(group.rbegin(), group.rend(), [&](int place) { return terrain.is_head[place]; });
  const std::vector<Expr> moving = moving_variables(terrain, exprs, group, head);
  std::vector<std::vector<RankCase>> at_head;
  for (const Rational& modulus : real_moduli(exprs, regions[head])) {
    if (moving.size() > 1 && modulus > 0) at_head.push_back(least_multiple(exprs, moving, modulus));
  }
  for (const std::vector<Expr>& rank : ranks_over(exprs, moving)) at_head.push_back({{rank}});
  std::vector<Ranks> guesses;
  for (const std::vector<RankCase>& cases : at_head) {
    Ranks ranks(regions.size());
    for (const int place : group) {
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
