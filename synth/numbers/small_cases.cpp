#include "synth/numbers/small_cases.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "kernel/arithmetic/decide.hpp"
#include "kernel/arithmetic/point.hpp"
#include "kernel/arithmetic/sums.hpp"

namespace synth {
namespace {

constexpr Count kMostInNarrowAxis = 16;

Count form_of(std::span<const Count> values, std::pair<std::size_t, std::size_t> indices) {
  return values[indices.first] - (indices.first == indices.second ? 0 : values[indices.second]);
}

/// The tightest extents that hold every state of the table.
std::vector<Extent> hulls_of(const Rules& rules, const CaseTable& table) {
  std::vector<Extent> hulls(rules.places.size());
  for (int state = 0; state < table.size(); ++state) {
    const std::span<const Count> values = table.values(state);
    Extent& hull = hulls[table.place(state)];
    if (!std::exchange(hull.reached, true)) {
      hull.strides.resize(values.size());
      for (std::size_t i = 0; i < values.size(); ++i) {
        for (std::size_t j = 0; j <= i; ++j) hull.spans[{i, j}] = {form_of(values, {i, j}), form_of(values, {i, j})};
      }
    }
    for (std::size_t i = 0; i < values.size(); ++i)
      hull.strides[i] = std::gcd(hull.strides[i], values[i] - hull.span(i).low.value());
    for (auto& [indices, span] : hull.spans) {
      const Count form = form_of(values, indices);
      span = {std::min(span.low.value(), form), std::max(span.high.value(), form)};
    }
  }
  return hulls;
}

/// The larger table's, without the ends that have moved since the smaller.
std::vector<Extent> steady_part(const std::vector<Extent>& smaller, std::vector<Extent> larger) {
  for (PlaceId place = kStartPlace; place < std::ssize(larger); ++place) {
    for (Count& stride : larger[place].strides) stride = std::max<Count>(stride, 1);
    if (!smaller[place].reached) continue;
    for (auto& [indices, span] : larger[place].spans) {
      const Extent::Span& earlier = smaller[place].spans.at(indices);
      if (span.low != earlier.low) span.low.reset();
      if (span.high != earlier.high) span.high.reset();
    }
  }
  return larger;
}

/// Whether each value is positive, and how each two compare.
std::vector<int> signs_of(const Coordinates& values) {
  std::vector<int> order;
  for (std::size_t i = 0; i < values.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j)
      order.push_back(static_cast<int>(std::clamp<Count>(form_of(values, {i, j}), -1, 1)));
  }
  return order;
}

class Tabulator {
 public:
  Tabulator(const Rules& rules, Stepper& stepper, const Outline& outline, const Coordinates& corner)
      : rules_(rules), stepper_(stepper), outline_(outline), corner_(corner) {}

  /// Of the boxes, so that none has more than about so many points. Nothing where the least would be too large.
  [[nodiscard]] std::optional<Count> side_for(Count points) const {
    constexpr std::size_t kMostVariables = 8;
    Count side = side_of_cube(points, corner_.size());
    for (const PlaceId head : outline_.heads) {
      const std::vector<int>& live = rules_.places[head].live;
      if (live.size() > kMostVariables) return std::nullopt;
      Count narrow_points = 1;
      for (const int variable : live) narrow_points *= narrow_size(variable).value_or(1);
      const auto wide = std::ranges::count_if(live, [&](int variable) { return !narrow_size(variable); });
      if (narrow_points > points) return std::nullopt;
      side = std::min(side, side_of_cube(points * std::min<Count>(narrow_points, 4) / narrow_points, wide));
    }
    return corner_.size() > kMostVariables ? std::nullopt : std::optional(side);
  }

  /// With no extents, it holds only what the starts lead to.
  SmallCases explored(std::vector<Extent> extents, Count side, Count most_states) {
    SmallCases cases{CaseTable(rules_, stepper_, most_states), std::move(extents), {}, side};
    std::map<std::pair<int, std::vector<int>>, Landing> large_starts;
    each_start(rules_, stepper_, corner_, side, [&](const Coordinates& parameters) {
      Coordinates values;
      for (const int variable : rules_.places[0].live)
        values.push_back(parameters[std::ranges::find(rules_.parameters, variable) - rules_.parameters.begin()]);
      bool is_small = true;
      stepper_.each_move(kStartPlace, values, [&](const Coordinates& /*picks*/, const Landing& landing) {
        is_small = landing.end != End::kNone || !has_large_constant(landing.place);
        if (!is_small) large_starts.try_emplace({landing.place, signs_of(landing.values)}, landing);
      });
      if (is_small) cases.starts.emplace_back(parameters, cases.table.add_root(kStartPlace, values));
    });
    for (const auto& start : large_starts) add_likenesses(cases.table, start.second, side);
    for (const PlaceId head : cases.extents.empty() ? std::vector<PlaceId>() : outline_.heads)
      add_box(cases.table, head, cases.extents[head], side);
    cases.table.explore();
    return cases;
  }

 private:
  [[nodiscard]] std::optional<Count> narrow_size(int variable) const {
    return rules_.exprs.variable(variable).range.size(kMostInNarrowAxis);
  }

  /// Whether the start gives a variable of the place a value that no small case has.
  [[nodiscard]] bool has_large_constant(PlaceId place) const {
    constexpr int kLarge = 40;
    const Exprs& exprs = rules_.exprs;
    return std::ranges::any_of(rules_.places[0].exits, [&](const Exit& exit) {
      return exit.place == place && std::ranges::any_of(exit.updates, [&](const std::pair<int, Expr>& update) {
               return exprs.is_constant(update.second) && exprs.value(update.second) > kLarge;
             });
    });
  }

  /// Small states stand in for a large start: those whose values are in the same order.
  void add_likenesses(CaseTable& table, const Landing& start, Count side) const {
    const std::vector<int>& live = rules_.places[start.place].live;
    Coordinates sides;
    for (const int variable : live) sides.push_back(narrow_size(variable) ? 1 : side + std::ssize(live));
    const auto wide_only = [&](Coordinates values) {
      for (std::size_t i = 0; i < live.size(); ++i) values[i] = sides[i] == 1 ? 0 : values[i];
      return values;
    };
    const std::vector<int> order = signs_of(wide_only(start.values));
    each_point(sides, [&](Coordinates values) {
      if (signs_of(values) != order) return;
      for (std::size_t i = 0; i < live.size(); ++i) values[i] = sides[i] == 1 ? start.values[i] : values[i];
      table.add_root(start.place, values);
    });
  }

  void add_box(CaseTable& table, PlaceId head, const Extent& extent, Count side) const {
    if (!extent.reached) return;
    Coordinates sides;
    for (std::size_t i = 0; i < extent.strides.size(); ++i) {
      const auto& [low, high] = extent.span(i);
      if (!low) return;
      const Count most = narrow_size(rules_.places[head].live[i]).value_or(side);
      sides.push_back(high ? std::min(most, ((*high - *low) / extent.strides[i]) + 1) : most);
    }
    each_point(sides, [&](Coordinates values) {
      for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = extent.span(i).low.value() + (extent.strides[i] * values[i]);
      const auto is_inside = [&](const auto& entry) {
        const Count form = form_of(values, entry.first);
        return entry.second.low.value_or(form) <= form && form <= entry.second.high.value_or(form);
      };
      if (std::ranges::all_of(extent.spans, is_inside)) table.add_root(head, values);
    });
  }

  const Rules& rules_;
  Stepper& stepper_;
  const Outline& outline_;
  const Coordinates& corner_;
};

}  // namespace

Expr Extent::condition(Exprs& exprs, const Place& place) const {
  const auto number = [&](Count value) { return exprs.constant(Rational::of(value)); };
  std::vector<Expr> tests = {reached ? kOne : kZero};
  for (const auto& [indices, ends] : spans) {
    const auto [i, j] = indices;
    const Expr form = exprs.minus(exprs.read(place.live[i]), i == j ? kZero : exprs.read(place.live[j]));
    if (ends.low) tests.push_back(exprs.at_most(number(*ends.low), form));
    if (ends.high) tests.push_back(exprs.at_most(form, number(*ends.high)));
    if (i == j && ends.low && strides[i] > 1) {
      const Expr stride = number(strides[i]);
      tests.push_back(
          exprs.equal(exprs.make(Op::kModulo, {form, stride}), exprs.make(Op::kModulo, {number(*ends.low), stride})));
    }
  }
  return exprs.all(std::move(tests));
}

bool is_linear_term(Exprs& exprs, Expr term) {
  std::set<Expr> seen = {term};
  for (std::vector<Expr> todo = {term}; !todo.empty();) {
    const Expr expr = todo.back();
    todo.pop_back();
    if (by_cases(exprs, expr) != expr) return false;
    for (const Expr part : exprs.operands(expr)) {
      if (seen.insert(part).second) todo.push_back(part);
    }
  }
  return true;
}

std::optional<Coordinates> least_parameters(Rules& rules) {
  constexpr Count kFar = 1 << 20;
  Exprs& exprs = rules.exprs;
  // What is not linear is left out, which can only lower the result.
  std::vector<Expr> linear;
  for (const Expr part : parts_of(exprs, Op::kAnd, rules.assumption)) {
    if (is_linear_term(exprs, part)) linear.push_back(part);
  }
  Coordinates corner;
  for (const int variable : rules.parameters) {
    const auto can_be_at_most = [&](Count value) {
      const Expr bound = exprs.at_most(exprs.read(variable), exprs.constant(Rational::of(value)));
      return find_point(exprs, exprs.all({exprs.all(linear), bound})).has_value();
    };
    if (!exprs.variable(variable).range.whole) return std::nullopt;
    Count below = -kFar;
    Count least = kFar;
    while (least - below > 1)
      (can_be_at_most(std::midpoint(below, least)) ? least : below) = std::midpoint(below, least);
    if (least == kFar) return std::nullopt;
    if (below == -kFar && linear.size() == parts_of(exprs, Op::kAnd, rules.assumption).size()) return std::nullopt;
    corner.push_back(below == -kFar ? 0 : least);
  }
  return corner;
}

void each_start(const Rules& rules, Stepper& stepper, const Coordinates& corner, Count side,
                const std::function<void(const Coordinates&)>& visit) {
  std::vector<Coordinates> starts;
  each_point(Coordinates(corner.size(), side), [&](Coordinates values) {
    std::ranges::reverse(values);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] += corner[i];
    stepper.set(rules.parameters, values);
    if (stepper.holds(rules.assumption)) starts.push_back(std::move(values));
  });
  std::ranges::stable_sort(starts, {},
                           [](const Coordinates& values) { return std::reduce(values.begin(), values.end()); });
  std::ranges::for_each(starts, visit);
}

Sample SmallCases::sample_at(const Rules& rules, PlaceId place) const {
  const Extent& extent = extents[place];
  std::vector<Scale> scales;
  std::vector<std::size_t> indices;
  for (std::size_t i = 0; i < extent.strides.size(); ++i) {
    const Count low = extent.span(i).low.value();
    const Count stride = extent.strides[i];
    if (extent.span(i).high == low) continue;
    indices.push_back(i);
    scales.push_back({rules.places[place].live[i], origin_below(low, stride), stride});
  }
  std::vector<LabelledPoint> points;
  for (int state = 0; state < table.size(); ++state) {
    if (table.place(state) != place || !table.winner(state)) continue;
    LabelledPoint point{{}, table.winner(state) == Side::kHero};
    for (std::size_t i = 0; i < scales.size(); ++i) {
      const Count offset = table.values(state)[indices[i]] - scales[i].origin;
      if (offset >= 0 && offset % scales[i].stride == 0) point.at.push_back(offset / scales[i].stride);
    }
    if (point.at.size() == scales.size()) points.push_back(std::move(point));
  }
  return {std::move(scales), std::move(points), side};
}

// The extents grow until the boxes lead to nothing new. Two smaller tables tell their true ends from those of the
// boxes.
std::optional<SmallCases> tabulate(const Rules& rules, Stepper& stepper, const Outline& outline,
                                   const Coordinates& corner, Count points) {
  constexpr Count kStatesForPoint = 16;
  constexpr int kMostRounds = 4;
  Tabulator tabulator(rules, stepper, outline, corner);
  const std::optional<Count> side = tabulator.side_for(points);
  if (!side) return std::nullopt;
  const Count small = std::max<Count>(*side / 4, std::min<Count>(*side - 1, 3));
  const Count medium = std::max(*side / 2, small + 1);
  const Count most = kStatesForPoint * points;
  std::vector<Extent> extents;
  for (int round = 0; round < kMostRounds; ++round) {
    const std::vector<Extent> smaller = hulls_of(rules, tabulator.explored(extents, small, most / 4).table);
    std::vector<Extent> grown =
        steady_part(smaller, hulls_of(rules, tabulator.explored(extents, medium, most / 2).table));
    if (grown == std::exchange(extents, grown)) break;
  }
  for (const Extent& extent : extents) {
    for (std::size_t i = 0; i < extent.strides.size(); ++i) {
      if (!extent.span(i).low) return std::nullopt;
    }
  }
  SmallCases cases = tabulator.explored(std::move(extents), *side, most);
  cases.table.solve();
  return cases;
}

}  // namespace synth
