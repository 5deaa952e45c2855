#include "synth/boards/workshop.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "kernel/boards/refute.hpp"

namespace synth::boards {
namespace {

/// The least that is not negative, as far as that can be told.
int least_value(Rules& rules, int parameter) {
  constexpr int kMostLeast = 256;
  Exprs& exprs = rules.exprs;
  int low = 0;
  for (int high = kMostLeast; low < high;) {
    const int middle = (low + high) / 2;
    const Expr is_small = exprs.between(kZero, exprs.read(parameter), exprs.constant(middle));
    if (is_refuted(rules, exprs.all({rules.assumption, is_small}))) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

}  // namespace

bool is_playable(const Rules& rules) {
  constexpr std::size_t kMostParameters = 5;
  const auto is_whole = [&](int variable) { return rules.exprs.variable(variable).range.whole; };
  const auto is_finite = [](const Place& place) { return std::ranges::count(place.picks, kNoExpr, &Pick::low) == 0; };
  return !rules.has_colours() && rules.parameters.size() <= kMostParameters &&
         std::ranges::all_of(rules.parameters, is_whole) && std::ranges::all_of(rules.places, is_finite);
}

Workshop::Workshop(Rules game, std::uint64_t seed)
    : rules(std::move(game)), exprs(rules.exprs), calculator(rules), random(seed) {
  constexpr double kMostCells = 2000;
  const int values = std::vector{1, 40, 18, 9, 6, 5}.at(rules.parameters.size());
  std::vector<Numbers> points(1);
  for (const int parameter : rules.parameters) {
    least.push_back(least_value(rules, parameter));
    std::vector<Numbers> longer;
    for (const Numbers& point : points) {
      for (int i = 0; i < values; ++i) longer.push_back(joined(point, {static_cast<double>(least.back() + i)}));
    }
    points = std::move(longer);
  }
  for (const Numbers& point : points) {
    Position at = calculator.before_start(point);
    if (!calculator.holds(at, rules.assumption)) continue;
    Size size{point};
    for (const auto& [variable, box] : rules.arrays) {
      double cells = 1;
      for (std::size_t i = 0; i < box.indices.size(); ++i)
        cells *= std::max(0.0, calculator.value(at, box.highs[i]) + 1 - calculator.value(at, box.lows[i]));
      size.cells += cells;
    }
    if (size.cells <= kMostCells) sizes_.push_back(std::move(size));
  }
  // A parameter that is no side of a board still makes plays longer.
  std::ranges::stable_sort(sizes_, {}, [](const Size& size) {
    double total = size.cells;
    for (const double value : size.values) total += value;
    return total;
  });
}

std::vector<Size> Workshop::sizes_where(Expr condition) {
  std::vector<Size> found;
  for (const Size& size : sizes_) {
    if (Position at = calculator.before_start(size.values); calculator.holds(at, condition)) found.push_back(size);
  }
  return found;
}

std::vector<Size> Workshop::typical_sizes(Expr condition, int margin) {
  constexpr double kMostTypicalCells = 64;
  std::vector<Size> sizes = sizes_where(condition);
  const std::vector<Size> all = sizes;
  for (std::size_t i = 0; i < rules.parameters.size() && !all.empty(); ++i) {
    const auto [low, high] = std::ranges::minmax(all, {}, [&](const Size& size) { return size.values[i]; });
    const double enough = std::min(high.values[i], std::max(low.values[i], 1.0) + margin);
    std::erase_if(sizes, [&](const Size& size) { return size.values[i] < enough; });
  }
  if (margin > 0 && !sizes.empty() && sizes[0].cells > kMostTypicalCells) return typical_sizes(condition, margin - 1);
  sizes.resize(std::min(sizes.size(), 1 + (3 * rules.parameters.size())));
  return sizes;
}

const Position& Workshop::start(const Size& size) {
  if (!starts_.contains(size.values)) starts_.emplace(size.values, calculator.start(size.values));
  return starts_.at(size.values);
}

const std::vector<std::pair<Numbers, Position>>& Workshop::first_moves(const Size& size) {
  if (!first_moves_.contains(size.values)) {
    std::vector<std::pair<Numbers, Position>> moves;
    Position at = start(size);
    for (const Numbers& move : calculator.moves(at)) moves.emplace_back(move, calculator.after(at, move));
    first_moves_[size.values] = std::move(moves);
  }
  return first_moves_.at(size.values);
}

bool Workshop::ends_within(Count steps, const std::function<void()>& work) {
  const Count allowed = calculator.most_steps;
  calculator.most_steps = std::min(allowed, calculator.steps + steps);
  bool ends = true;
  try {
    work();
  } catch (const OutOfSteps&) {
    if (calculator.steps > allowed) throw;
    ends = false;
  }
  calculator.most_steps = allowed;
  return ends;
}

std::vector<int> Workshop::variables_at(PlaceId place) const {
  return joined(rules.parameters, rules.places[place].live);
}

bool Workshop::reads_only(Expr term, const std::vector<int>& variables) const {
  return std::ranges::all_of(exprs.variables_in({term}),
                             [&](int one) { return std::ranges::count(variables, one) > 0; });
}

}  // namespace synth::boards
