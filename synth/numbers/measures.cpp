#include "synth/numbers/measures.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <string>

#include "kernel/arithmetic/point.hpp"
#include "kernel/arithmetic/sums.hpp"

namespace synth {
namespace {

/// Terms in lexicographic order, each with a factor for each name.
using Measure = std::vector<Coordinates>;

std::vector<Measure> usual_measures(std::size_t names) {
  constexpr std::size_t kMostToCombine = 5;
  constexpr std::size_t kMostToOrder = 3;
  const Coordinates factors = {0, 1, -1, 2, 3, 5};
  std::vector<Measure> measures = {{Coordinates(names, 1)}};
  Measure units(names, Coordinates(names));
  for (std::size_t i = 0; i < names; ++i) {
    units[i][i] = 1;
    measures.push_back({units[i]});
  }
  if (names > kMostToCombine) return measures;
  each_point(Coordinates(names, std::ssize(factors)), [&](Coordinates term) {
    for (Count& factor : term) factor = factors[factor];
    measures.push_back({std::move(term)});
  });
  std::ranges::stable_sort(measures.begin() + 1, measures.end(), {}, [](const Measure& measure) {
    return std::inner_product(measure[0].begin(), measure[0].end(), measure[0].begin(), Count{0});
  });
  for (bool more = names <= kMostToOrder; more; more = std::ranges::prev_permutation(units).found)
    measures.push_back(units);
  return measures;
}

/// Tries measures on one group of places.
class MeasureTrial {
 public:
  MeasureTrial(Rules& rules, const Outline& outline, const SmallCases& cases, int group)
      : rules_(rules), outline_(outline), cases_(cases), table_(cases.table), group_(group) {
    for (const PlaceId place : outline.groups[group]) {
      std::vector<std::size_t>& indices = name_indices_[place];
      for (const int variable : rules.places[place].live)
        indices.push_back(names_.try_emplace(rules.exprs.variable(variable).name, names_.size()).first->second);
    }
    for (int state = 0; state < table_.size(); ++state) {
      if (is_in_group(state) && table_.winner(state) == other(rules.endless)) states_.push_back(state);
    }
  }

  [[nodiscard]] std::vector<Measure> candidates() const {
    std::vector<Measure> measures;
    for (const PlaceId place : outline_.groups[group_]) {
      for (const Hint& hint : rules_.places[place].hints) {
        if (hint.kind == Hint::Kind::kFalls) measures.push_back(linear_part(hint.terms));
      }
    }
    for (Measure& measure : usual_measures(names_.size())) measures.push_back(std::move(measure));
    return measures;
  }

  /// Where the measure serves, it adds its terms to the ranks of the group's places, and then their levels.
  bool serves(const Measure& measure, std::vector<std::vector<Expr>>& ranks) {
    std::set<std::pair<int, int>> level_steps;
    for (const int state : states_) {
      if (!never_rises(measure, state, level_steps)) return false;
    }
    const std::optional<std::map<int, int>> levels = levels_for(level_steps);
    Coordinates floors;
    for (const Coordinates& term : measure) {
      const std::optional<Count> floor = floor_of(term);
      if (!floor || !levels) return false;
      floors.push_back(*floor);
    }
    Exprs& exprs = rules_.exprs;
    for (const auto& [place, indices] : name_indices_) {
      for (std::size_t entry = 0; entry < measure.size(); ++entry) {
        Sum sum{{}, Rational::of(-floors[entry])};
        for (std::size_t i = 0; i < indices.size(); ++i)
          sum.add({{{exprs.read(rules_.places[place].live[i]), 1}}}, Rational::of(measure[entry][indices[i]]));
        ranks[place].push_back(expr_of(exprs, sum));
      }
      ranks[place].push_back(exprs.constant(levels && levels->contains(place) ? levels->at(place) : 0));
    }
    return true;
  }

 private:
  [[nodiscard]] bool is_in_group(CaseTable::Entry entry) const {
    return entry >= 0 && outline_.group_of[table_.place(entry)] == group_;
  }

  /// The whole factors that the terms have near the origin.
  [[nodiscard]] Measure linear_part(const std::vector<Expr>& terms) const {
    Measure measure;
    for (const Expr term : terms) {
      Coordinates& factors = measure.emplace_back(names_.size());
      for (const int variable : rules_.exprs.variables_in({term})) {
        const Rational slope = At(rules_.exprs, {{variable, 2}})(term) - At(rules_.exprs, {{variable, 1}})(term);
        if (const auto name = names_.find(rules_.exprs.variable(variable).name); name != names_.end())
          factors[name->second] = std::clamp(slope.count().value_or(0), -kMostCount / 1000, kMostCount / 1000);
      }
    }
    return measure;
  }

  [[nodiscard]] Count term_at(const Coordinates& term, int state) const {
    Count total = 0;
    for (std::size_t i = 0; const std::size_t index : name_indices_.at(table_.place(state)))
      total += term[index] * table_.values(state)[i++];
    return total;
  }

  /// Whether the winner has a move, or the other only moves, on which it does not rise. Notes where it stays level.
  bool never_rises(const Measure& measure, int state, std::set<std::pair<int, int>>& level_steps) const {
    const bool chooses = table_.mover(state) != rules_.endless;
    std::vector<int> level_targets;
    for (const CaseTable::Entry target : table_.moves(state)) {
      WorkMeter::add(2);
      if (table_.winner(target) != table_.winner(state)) continue;
      Count change = is_in_group(target) ? 0 : -1;
      for (std::size_t i = 0; i < measure.size() && change == 0; ++i)
        change = term_at(measure[i], target) - term_at(measure[i], state);
      if (chooses ? change < 0 : change > 0) return chooses;
      if (change == 0) level_targets.push_back(table_.place(target));
    }
    if (chooses && level_targets.empty()) return false;
    if (chooses) level_targets.resize(1);
    for (const int target : level_targets) level_steps.emplace(table_.place(state), target);
    return true;
  }

  /// Levels of the places that fall on each of these steps. Nothing where they form a cycle.
  [[nodiscard]] std::optional<std::map<int, int>> levels_for(const std::set<std::pair<int, int>>& steps) const {
    std::map<int, int> levels;
    for (std::size_t round = 0; round <= name_indices_.size(); ++round) {
      const std::map<int, int> before = levels;
      for (const auto& [from, to] : steps) levels[from] = std::max(levels[from], levels[to] + 1);
      if (levels == before) return levels;
    }
    return std::nullopt;
  }

  /// A bound from below that is at most 0, unless the term is less far out than it ever is near the corner.
  [[nodiscard]] std::optional<Count> floor_of(const Coordinates& term) const {
    Both<bool, Count> least;
    for (const int state : states_) {
      const Extent& extent = cases_.extents[table_.place(state)];
      bool is_near = true;
      for (std::size_t i = 0; i < extent.strides.size(); ++i)
        is_near =
            is_near && table_.values(state)[i] - extent.span(i).low.value() <= extent.strides[i] * cases_.side / 2;
      least[is_near] = std::min(least[is_near], term_at(term, state));
    }
    WorkMeter::add(4 * std::ssize(states_));
    return least[false] < least[true] ? std::nullopt : std::optional(least[true]);
  }

  Rules& rules_;
  const Outline& outline_;
  const SmallCases& cases_;
  const CaseTable& table_;
  int group_;
  std::map<std::string, std::size_t> names_;
  /// By place and live variable.
  std::map<int, std::vector<std::size_t>> name_indices_;
  /// Those of the group that the side wins.
  std::vector<int> states_;
};

}  // namespace

std::optional<std::vector<std::vector<Expr>>> falling_ranks(Rules& rules, const Outline& outline,
                                                            const SmallCases& cases) {
  std::vector<std::vector<Expr>> ranks(rules.places.size());
  for (int group = 0; group < std::ssize(outline.groups); ++group) {
    for (const PlaceId place : outline.groups[group]) ranks[place] = {rules.exprs.constant(group)};
    if (std::ranges::none_of(outline.heads, [&](PlaceId head) { return outline.group_of[head] == group; })) continue;
    MeasureTrial trial(rules, outline, cases, group);
    if (std::ranges::none_of(trial.candidates(), [&](const Measure& one) { return trial.serves(one, ranks); }))
      return std::nullopt;
  }
  const std::size_t longest = std::ranges::max(ranks, {}, &std::vector<Expr>::size).size();
  for (std::vector<Expr>& rank : ranks) rank.resize(longest, kZero);
  return ranks;
}

}  // namespace synth
