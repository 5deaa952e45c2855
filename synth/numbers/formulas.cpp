// Learns a formula: on a line by its period, and otherwise as a fan, by slices, or as a union of cubes with one
// modulus.
#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <unordered_map>

#include "base/hash.hpp"
#include "base/side.hpp"
#include "kernel/arithmetic/sums.hpp"
#include "synth/numbers/fans.hpp"
#include "synth/numbers/forms.hpp"
#include "synth/numbers/sample.hpp"

namespace synth {
namespace {

using TestCube = std::vector<FormTest>;

// On a line.

/// From `from` on, the label is that of the remainder.
struct Repetition {
  Count from = 0;
  Count period = 1;
  std::map<Count, bool> labels;
};

/// The one that takes the fewest points to state, if the rest of the sample bears it out.
std::optional<Repetition> repetition_in(const std::vector<LabelledPoint>& points) {
  constexpr Count kLongestPeriod = 2000;
  const Count first = points.front().at[0];
  const Count length = points.back().at[0] - first + 1;
  std::optional<Repetition> best;
  Count shortest = length / 3;
  for (Count period = 1; period <= std::min(shortest, kLongestPeriod); ++period) {
    Repetition found{first, period};
    for (auto point = points.rbegin(); point != points.rend() && found.from == first; ++point) {
      WorkMeter::add(2);
      if (found.labels.try_emplace(point->at[0] % period, point->label).first->second != point->label)
        found.from = point->at[0] + 1;
    }
    if (found.from - first + period > shortest) continue;
    shortest = found.from - first + period - 1;
    best = std::move(found);
  }
  return best;
}

std::optional<Expr> periodic_formula(Exprs& exprs, const Sample& sample) {
  const std::optional<Repetition> repetition = repetition_in(sample.points);
  if (!repetition) return std::nullopt;
  const auto test = [&](Count modulus, bool equality, Count value) {
    return expr_of_test(exprs, sample.scales, {{{1}, modulus}, equality, value});
  };
  Both<bool, std::vector<Expr>> remainders;
  for (const auto& [rest, label] : repetition->labels)
    remainders[label].push_back(test(repetition->period, true, rest));
  const Expr periodic = remainders[true].size() < remainders[false].size()
                            ? exprs.any(remainders[true])
                            : exprs.negation(exprs.any(remainders[false]));
  // The early points by their labels: all of them, and those that break the pattern.
  Both<bool, std::vector<Expr>> early;
  Both<bool, std::vector<Expr>> odd;
  for (const auto& [at, label] : sample.points) {
    if (at[0] >= repetition->from) break;
    early[label].push_back(test(0, true, at[0]));
    if (repetition->labels.at(at[0] % repetition->period) != label) odd[label].push_back(early[label].back());
  }
  const Expr is_early = test(0, false, repetition->from - 1);
  if (odd[true].size() + odd[false].size() <= std::min(early[true].size(), early[false].size()) + 1)
    return exprs.any({exprs.all({periodic, exprs.negation(exprs.any(odd[false]))}), exprs.any(odd[true])});
  if (early[true].size() <= early[false].size())
    return exprs.any({exprs.all({periodic, exprs.negation(is_early)}), exprs.any(early[true])});
  return exprs.all({exprs.any({periodic, is_early}), exprs.negation(exprs.any(early[false]))});
}

// In more dimensions.

/// The few by which a shift along an axis or the diagonal changes the fewest labels.
std::vector<Count> likely_moduli(const Sample& sample, std::size_t used, Count side) {
  constexpr Count kLargestModulus = 40;
  constexpr std::size_t kTried = 3;
  constexpr std::size_t kShifted = 600;
  const auto key = [](const Coordinates& point) {
    return std::accumulate(point.begin(), point.end(), std::uint64_t{1},
                           [](std::uint64_t hash, Count value) { return scramble(hash + value); });
  };
  std::unordered_map<std::uint64_t, bool> labels;
  for (std::size_t i = 0; i < used; ++i) labels[key(sample.points[i].at)] = sample.points[i].label;
  std::vector<std::pair<double, Count>> scores;
  for (Count modulus = 2; modulus <= std::min(kLargestModulus, side / 2); ++modulus) {
    double pairs = 1;
    double changes = 0;
    for (std::size_t i = 0; i < used; i += 1 + (used / kShifted)) {
      for (std::size_t axis = 0; axis <= sample.scales.size(); ++axis) {
        Coordinates moved = sample.points[i].at;
        for (std::size_t j = 0; j < moved.size(); ++j) moved[j] += j == axis || axis == moved.size() ? modulus : 0;
        const auto found = labels.find(key(moved));
        pairs += found == labels.end() ? 0 : 1;
        changes += found != labels.end() && found->second != sample.points[i].label ? 1 : 0;
        WorkMeter::add(3);
      }
    }
    scores.emplace_back(changes / pairs, modulus);
  }
  std::ranges::sort(scores);
  std::set<Count> moduli;
  for (std::size_t i = 0; i < std::min(kTried, scores.size()); ++i) {
    for (Count divisor = 2; divisor <= scores[i].second; ++divisor) {
      if (divisor == scores[i].second || (i == 0 && scores[i].second % divisor == 0)) moduli.insert(divisor);
    }
  }
  return {moduli.begin(), moduli.end()};
}

/// Lists of forms to be tried one at a time, as a guess that mixes moduli freely fits its examples and nothing else.
/// Each has one modulus and its divisors.
std::vector<std::vector<LinearForm>> likely_forms(const Sample& sample, std::size_t used, Count side) {
  const std::size_t dimensions = sample.scales.size();
  std::vector<std::vector<LinearForm>> lists(1);
  for (const Count modulus : likely_moduli(sample, used, side)) {
    lists.emplace_back();
    for (Count divisor = 2; divisor <= modulus; ++divisor) {
      if (modulus % divisor != 0) continue;
      for (const Coordinates& factors : directions_in(dimensions, dimensions == 2 ? 2 : 1))
        lists.back().push_back({factors, divisor});
    }
  }
  return lists;
}

/// Covers the points of one label by cubes that hold none of the others.
class CubeCover {
 public:
  CubeCover(const Sample& sample, std::size_t used, Count side) : sample_(sample), used_(used) {
    constexpr Count kLargestOffset = 16;
    const std::size_t dimensions = sample.scales.size();
    offsets_ = std::clamp<Count>(side / 4, 2, kLargestOffset);
    for (const Coordinates& factors : directions_in(dimensions, dimensions == 2 ? 3 : (dimensions == 3 ? 2 : 1)))
      add_tests({factors}, offsets_);
    comparisons_ = tests_.size();
  }

  /// Besides the comparisons with small factors, and in place of any earlier forms.
  void use_forms(const std::vector<LinearForm>& forms) {
    tests_.resize(comparisons_);
    for (const LinearForm& form : forms) add_tests(form, offsets_);
  }

  /// Nothing where it takes more than so many tests.
  std::optional<std::vector<TestCube>> cover(bool label, std::size_t most_tests) {
    PointSet open = points_where([&](std::size_t i) { return sample_.points[i].label == label; });
    const PointSet others = points_where([&](std::size_t i) { return sample_.points[i].label != label; });
    std::vector<TestCube> cubes;
    // The outermost points are the least likely to be exceptions.
    for (std::size_t seed = used_, tests = 0; seed-- > 0;) {
      if (!has(open, seed)) continue;
      const std::optional<std::vector<const Known*>> cube = cube_around(seed, open, others);
      tests += cube ? cube->size() : 0;
      if (!cube || tests > most_tests) return std::nullopt;
      const PointSet covered = within_all(open, *cube);
      for (std::size_t word = 0; word < open.size(); ++word) open[word] &= ~covered[word];
      cubes.emplace_back();
      for (const Known* known : *cube) cubes.back().push_back(known->test);
    }
    return cubes;
  }

 private:
  using PointSet = std::vector<std::uint64_t>;
  struct Known {
    FormTest test;
    PointSet points;
  };

  static bool has(const PointSet& set, std::size_t point) { return ((set[point / 64] >> (point % 64)) & 1) != 0; }
  static double common(const PointSet& a, const PointSet& b) {
    int total = 0;
    for (std::size_t word = 0; word < a.size(); ++word) total += std::popcount(a[word] & b[word]);
    return total;
  }
  static PointSet within_all(PointSet set, const std::vector<const Known*>& cube) {
    for (const Known* known : cube) {
      for (std::size_t word = 0; word < set.size(); ++word) set[word] &= known->points[word];
    }
    return set;
  }
  template <class Holds>
  [[nodiscard]] PointSet points_where(const Holds& holds) const {
    PointSet set((used_ + 63) / 64);
    for (std::size_t i = 0; i < used_; ++i) set[i / 64] |= std::uint64_t{holds(i)} << (i % 64);
    return set;
  }

  /// With each remainder, or else with each value that is so near to 0. Each test comes with its negation.
  void add_tests(const LinearForm& form, Count offsets) {
    std::vector<FormTest> tests;
    for (Count i = 0; i < (form.modulus > 0 ? form.modulus : (2 * offsets) + 1); ++i) {
      const Count alternating = i % 2 == 0 ? -i / 2 : (i + 1) / 2;
      for (const bool equality : {true, false}) tests.push_back({form, equality, form.modulus > 0 ? i : alternating});
    }
    Coordinates forms;
    for (std::size_t i = 0; i < used_; ++i) forms.push_back(form.at(sample_.points[i].at));
    WorkMeter::add(std::ssize(forms) * std::ssize(tests) / 16);
    for (const FormTest& test : tests) {
      Known known{test, points_where([&](std::size_t i) { return test.holds_for(forms[i]); })};
      tests_.push_back(known);
      known.test.negated = true;
      for (std::uint64_t& word : known.points) word = ~word;
      tests_.push_back(std::move(known));
    }
  }

  /// Adds the test that gains the most information, until the cube is pure. Then it drops those that are needless.
  std::optional<std::vector<const Known*>> cube_around(std::size_t seed, const PointSet& open, const PointSet& others) {
    constexpr std::size_t kMostInCube = 7;
    std::vector<const Known*> cube;
    for (PointSet bad = others; common(bad, bad) > 0; bad = within_all(others, cube)) {
      WorkMeter::add(std::ssize(tests_) * (4 + std::ssize(bad)) / 12);
      const PointSet good = within_all(open, cube);
      const double purity = std::log(common(good, good) / (common(good, good) + common(bad, bad)));
      const Known* best = nullptr;
      double most = 0;
      for (const Known& known : tests_) {
        if (!has(known.points, seed)) continue;
        const double kept = common(good, known.points);
        const double gain = kept * (std::log(kept / (kept + common(bad, known.points))) - purity);
        if (gain > most + 1e-9) std::tie(best, most) = std::pair(&known, gain);
      }
      if (best == nullptr || cube.size() == kMostInCube) return std::nullopt;
      cube.push_back(best);
    }
    for (std::size_t i = 0; i < cube.size();) {
      std::vector<const Known*> rest = cube;
      rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i));
      if (common(within_all(others, rest), others) == 0) {
        cube = std::move(rest);
      } else {
        ++i;
      }
    }
    return cube;
  }

  const Sample& sample_;
  std::size_t used_;
  std::vector<Known> tests_;
  std::size_t comparisons_ = 0;
  Count offsets_ = 0;
};

bool cubes_fit(const Sample& sample, const std::vector<TestCube>& cubes, bool label) {
  return std::ranges::all_of(sample.points, [&](const LabelledPoint& point) {
    WorkMeter::add(1 + (std::ssize(cubes) / 2));
    const auto passes = [&](const FormTest& test) { return test.holds_for(test.form.at(point.at)); };
    const auto holds_it = [&](const TestCube& cube) { return std::ranges::all_of(cube, passes); };
    return std::ranges::any_of(cubes, holds_it) == (point.label == label);
  });
}

std::optional<Expr> cube_formula(Exprs& exprs, const Sample& sample) {
  constexpr std::size_t kMostTests = 60;
  constexpr std::size_t kMostPoints = 12'000;
  constexpr std::size_t kMostDimensions = 5;
  // A formula that is not much smaller than the examples only lists them.
  constexpr std::size_t kExamplesForTest = 12;
  if (sample.scales.size() > kMostDimensions) return std::nullopt;
  const std::size_t used = std::min(sample.training, kMostPoints);
  const Count side = std::ranges::max(sample.points[used - 1].at) + 1;
  std::size_t most_tests = std::clamp<std::size_t>(used / kExamplesForTest, 2, kMostTests);
  CubeCover learner(sample, used, side);
  std::optional<Expr> best;
  for (const std::vector<LinearForm>& forms : likely_forms(sample, used, side)) {
    learner.use_forms(forms);
    for (const bool label : {false, true}) {
      const auto cubes = learner.cover(label, most_tests);
      if (!cubes || !cubes_fit(sample, *cubes, label)) continue;
      std::vector<Expr> parts;
      most_tests = 0;
      for (const TestCube& cube : *cubes) {
        std::vector<Expr> tests;
        for (const FormTest& test : cube) tests.push_back(expr_of_test(exprs, sample.scales, test));
        parts.push_back(exprs.all(std::move(tests)));
        most_tests += cube.size();
      }
      best = label ? exprs.any(std::move(parts)) : exprs.negation(exprs.any(std::move(parts)));
      if (most_tests-- <= 1) return best;
    }
  }
  return best;
}

/// By cases on a coordinate that has only a few values, as each may have a modulus of its own.
std::optional<Expr> formula_by_slices(Exprs& exprs, const Sample& sample) {
  constexpr Count kFewValues = 24;
  const auto largest = [&](std::size_t axis) {
    return std::ranges::max(sample.points, {}, [&](const LabelledPoint& point) { return point.at[axis]; }).at[axis];
  };
  std::size_t axis = 0;
  while (axis < sample.scales.size() && largest(axis) >= std::min(kFewValues, sample.side / 2)) ++axis;
  if (axis == sample.scales.size()) return std::nullopt;
  std::vector<Scale> others = sample.scales;
  others.erase(others.begin() + static_cast<std::ptrdiff_t>(axis));
  std::map<Count, std::vector<LabelledPoint>> slices;
  for (LabelledPoint point : sample.points) {
    const Count value = point.at[axis];
    point.at.erase(point.at.begin() + static_cast<std::ptrdiff_t>(axis));
    slices[value].push_back(std::move(point));
  }
  std::vector<Expr> cases;
  for (auto& [value, points] : slices) {
    const std::optional<Expr> formula = learn_formula(exprs, {others, std::move(points), sample.side});
    if (!formula) return std::nullopt;
    cases.push_back(exprs.all({expr_of_test(exprs, {sample.scales[axis]}, {{{1}}, true, value}), *formula}));
  }
  return exprs.any(std::move(cases));
}

}  // namespace

std::optional<Expr> learn_formula(Exprs& exprs, const Sample& sample) {
  const auto wins = std::ranges::count(sample.points, true, &LabelledPoint::label);
  if (wins == 0 || wins == std::ssize(sample.points)) return wins == 0 ? kZero : kOne;
  if (sample.scales.empty()) return std::nullopt;
  if (sample.scales.size() == 1) return periodic_formula(exprs, sample);
  const auto length = [&](Expr formula) { return comparisons_in(exprs, formula).size(); };
  std::optional<Expr> best = formula_by_slices(exprs, sample);
  const auto offer = [&](std::optional<Expr> formula) {
    if (formula && (!best || length(*formula) < length(*best))) best = formula;
  };
  if (sample.scales.size() == 2) offer(fan_formula(exprs, sample));
  offer(cube_formula(exprs, sample));
  return best;
}

}  // namespace synth
