// A shift along a seam changes no label in the seam, or in the sector on either side of it. So the seams are found by a
// sweep from one axis to the other: the next is the shift that carries the sweep farthest.
#include "synth/numbers/fans.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <ranges>
#include <span>

#include "base/side.hpp"
#include "synth/numbers/forms.hpp"

namespace synth {
namespace {

struct PlaneVector {
  Count x = 0;
  Count y = 0;

  /// It grows with the angle, from 0 on the first axis to 1 on the second.
  [[nodiscard]] double slant() const { return static_cast<double>(y) / static_cast<double>(x + y); }
  /// Positive where the other has the greater angle.
  [[nodiscard]] Count cross(PlaneVector other) const { return (x * other.y) - (y * other.x); }
};

/// A labelled point that is far enough from the origin to be no exception.
struct RimPoint {
  PlaneVector at;
  double slant = 0;
  bool label = false;
};
using Arc = std::span<const RimPoint>;

/// A label for each combination of the values of some forms.
struct Tiling {
  std::vector<LinearForm> forms;
  std::map<Coordinates, bool> labels;

  [[nodiscard]] Coordinates key(PlaneVector at) const {
    Coordinates values;
    for (const LinearForm& form : forms) values.push_back(form.at({at.x, at.y}));
    return values;
  }
  [[nodiscard]] bool gives(PlaneVector at, bool label) const {
    WorkMeter::add(4);
    const auto found = labels.find(key(at));
    return found != labels.end() && found->second == label;
  }
  /// Returns whether it agrees with the points before it.
  bool note(const RimPoint& point) {
    WorkMeter::add(4);
    return labels.try_emplace(key(point.at), point.label).first->second == point.label;
  }
};

/// The points whose offset from a ray is from `first` to `last`, which may be none.
struct Seam {
  PlaneVector period;
  Count first = 0;
  Count last = 0;
  Tiling tiling;

  [[nodiscard]] PlaneVector direction() const {
    return {period.x / std::gcd(period.x, period.y), period.y / std::gcd(period.x, period.y)};
  }
  [[nodiscard]] Count offset(PlaneVector at) const { return direction().cross(at); }
  [[nodiscard]] LinearForm offset_form() const { return {{-direction().y, direction().x}}; }
};

/// Sector i lies between the seams i and i + 1. The first seam and the last lie along the axes.
struct Fan {
  std::vector<Seam> seams;
  std::vector<Tiling> sectors;

  [[nodiscard]] bool gives(PlaneVector at, bool label) const {
    for (std::size_t i = 0; i < seams.size(); ++i) {
      const Count offset = seams[i].offset(at);
      if (offset <= seams[i].last
              ? offset >= seams[i].first && seams[i].tiling.gives(at, label)
              : i < sectors.size() && seams[i + 1].offset(at) < seams[i + 1].first && sectors[i].gives(at, label))
        return true;
    }
    return false;
  }
};

/// One or two remainders that are the same at two points exactly where the lattice of these shifts joins them.
std::vector<LinearForm> lattice_forms(PlaneVector u, PlaneVector v) {
  const Count minor = std::gcd(std::gcd(u.x, u.y), std::gcd(v.x, v.y));
  const Count major = std::abs(u.cross(v)) / minor;
  if (major == 1) return {};
  const std::vector<Coordinates> directions = directions_in(2, major);
  const LinearForm first{*std::ranges::find_if(directions,
                                               [&](const Coordinates& factors) {
                                                 const LinearForm form{factors, major};
                                                 return form.at({u.x, u.y}) == 0 && form.at({v.x, v.y}) == 0;
                                               }),
                         major};
  if (minor == 1) return {first};
  const auto completes = [&](const Coordinates& factors) {
    return std::gcd((first.factors[0] * factors[1]) - (first.factors[1] * factors[0]), minor) == 1;
  };
  return {first, {*std::ranges::find_if(directions, completes), minor}};
}

class FanFinder {
 public:
  FanFinder(const Sample& sample, Count side) : side_(side), labels_(side * side) {
    for (const auto& [at, label] : sample.points) {
      if (std::max(at[0], at[1]) >= side) continue;
      const PlaneVector point{at[0], at[1]};
      labels_[(point.x * side) + point.y] = label;
      if (std::max(point.x, point.y) >= corner()) rim_.push_back({point, point.slant(), label});
    }
    std::ranges::stable_sort(rim_, {}, &RimPoint::slant);
    const Count longest = side * 3 / 8;
    for (Count length = 1; length <= 2 * longest; ++length) {
      for (Count x = std::min(length, longest); x >= 0 && length - x <= longest; --x)
        shifts_.push_back({x, length - x});
    }
    WorkMeter::add(8 * std::ssize(rim_));
  }

  [[nodiscard]] Count corner() const { return side_ / 3; }

  [[nodiscard]] std::optional<Fan> find() const {
    Fan fan{sweep()};
    std::vector<double> middles;
    for (std::size_t i = 1; i < fan.seams.size(); ++i) {
      const double low = reach_down(fan.seams[i].period, fan.seams[i - 1].period.slant());
      const double high = std::min(reach_up(fan.seams[i - 1].period), fan.seams[i].period.slant());
      const double trim = (high - low) / 8;
      std::optional<Tiling> tiling = lattice_in(low + trim, high - trim);
      if (!tiling) return std::nullopt;
      fan.sectors.push_back(std::move(*tiling));
      middles.push_back(std::midpoint(low, high));
    }
    for (std::size_t i = 0; i < fan.seams.size(); ++i) {
      const bool is_last = i == fan.sectors.size();
      const Arc around = arc(i == 0 ? 0 : middles[i - 1], is_last ? 1 : middles[i]);
      if (!fill_seam(fan.seams[i], around, i == 0 ? nullptr : &fan.sectors[i - 1], is_last ? nullptr : &fan.sectors[i]))
        return std::nullopt;
    }
    return fan.sectors.empty() ? std::nullopt : std::optional(std::move(fan));
  }

 private:
  /// Past the second axis.
  static constexpr double kBeyond = 2;

  [[nodiscard]] Arc arc(double low, double high) const {
    return {std::ranges::lower_bound(rim_, low, {}, &RimPoint::slant),
            std::ranges::upper_bound(rim_, std::max(low, high), {}, &RimPoint::slant)};
  }

  [[nodiscard]] std::optional<bool> label(PlaneVector at) const {
    return std::min(at.x, at.y) >= 0 && std::max(at.x, at.y) < side_ ? labels_[(at.x * side_) + at.y] : std::nullopt;
  }

  /// The slant of the first of the points whose label the shift changes.
  template <class Points>
  [[nodiscard]] std::optional<double> first_change(const Points& points, PlaneVector shift) const {
    const auto found = std::ranges::find_if(points, [&](const RimPoint& point) {
      return label({point.at.x + shift.x, point.at.y + shift.y}) == !point.label;
    });
    WorkMeter::add(2 + ((found - points.begin()) / 8));
    return found == points.end() ? std::nullopt : std::optional(found->slant);
  }

  /// How far from its own slant a shift changes nothing.
  [[nodiscard]] double reach_up(PlaneVector shift) const {
    return first_change(arc(shift.slant(), 1), shift).value_or(kBeyond);
  }
  [[nodiscard]] double reach_down(PlaneVector shift, double least) const {
    return first_change(std::views::reverse(arc(least, shift.slant())), shift).value_or(least);
  }

  /// The shortest shift that is wanted, changes nothing from `from` to `to`, and reaches as far beyond as any.
  [[nodiscard]] std::optional<PlaneVector> farthest(double from, double to,
                                                    const std::function<bool(double)>& is_wanted) const {
    std::optional<PlaneVector> best;
    for (const PlaneVector shift : shifts_) {
      if (!is_wanted(shift.slant())) continue;
      const Arc needed = arc(std::min(from, shift.slant()), std::max(to, shift.slant()));
      if (first_change(std::views::reverse(needed), shift)) continue;
      best = shift;
      to = reach_up(shift) + margin();
      if (to > kBeyond) break;
    }
    return best;
  }

  /// The slant of a few points side by side.
  [[nodiscard]] double margin() const { return 3 / static_cast<double>(side_); }

  /// The seams' periods. There are none where the sweep sticks.
  [[nodiscard]] std::vector<Seam> sweep() const {
    constexpr std::size_t kMostSeams = 10;
    std::vector<Seam> seams;
    std::optional<PlaneVector> next = farthest(0, margin(), [](double slant) { return slant == 0; });
    while (next && seams.size() < kMostSeams) {
      seams.push_back({*next});
      if (next->x == 0) return seams;
      const double last = next->slant();
      const double reach = std::min(reach_up(*next), 1.0);
      next = farthest(std::midpoint(last, reach), reach + margin(), [&](double slant) { return slant == 1; });
      if (!next)
        next = farthest(std::midpoint(last, reach), reach + margin(), [&](double slant) { return slant > last; });
    }
    return {};
  }

  /// Whether the shift takes a good part of these points to others of them, and changes no label there.
  [[nodiscard]] bool repeats(double low, double high, PlaneVector shift) const {
    const Arc points = arc(low, high);
    Count pairs = 0;
    const auto found = std::ranges::find_if(points, [&](const RimPoint& point) {
      const PlaneVector to{point.at.x + shift.x, point.at.y + shift.y};
      if (!label(to) || std::max(to.x, to.y) < corner() || to.slant() < low || to.slant() > high) return false;
      ++pairs;
      return label(to) != point.label;
    });
    WorkMeter::add(2 + ((found - points.begin()) / 4));
    return found == points.end() && pairs > std::ssize(points) / 8;
  }

  /// The two shortest shifts in different directions span the lattice.
  [[nodiscard]] std::optional<Tiling> lattice_in(double low, double high) const {
    constexpr Count kLargestCell = 400;
    std::vector<PlaneVector> basis;
    for (std::size_t i = 0; i < shifts_.size() && basis.size() < 2; ++i) {
      for (const PlaneVector shift : {shifts_[i], PlaneVector{shifts_[i].x, -shifts_[i].y}}) {
        if ((basis.empty() || (basis.size() == 1 && basis[0].cross(shift) != 0)) && repeats(low, high, shift))
          basis.push_back(shift);
      }
    }
    if (basis.size() < 2 || std::abs(basis[0].cross(basis[1])) > kLargestCell) return std::nullopt;
    Tiling tiling{lattice_forms(basis[0], basis[1])};
    const bool fits = std::ranges::all_of(arc(low, high), [&](const RimPoint& point) { return tiling.note(point); });
    return fits ? std::optional(std::move(tiling)) : std::nullopt;
  }

  /// It is as narrow as the sectors before and after it allow. Returns whether it repeats.
  static bool fill_seam(Seam& seam, Arc around, const Tiling* before, const Tiling* after) {
    std::optional<Count> first;
    std::optional<Count> last;
    for (const RimPoint& point : around) {
      const Count offset = seam.offset(point.at);
      if (before != nullptr && offset < first.value_or(offset + 1) && !before->gives(point.at, point.label))
        first = offset;
      if (after != nullptr && offset > last.value_or(offset - 1) && !after->gives(point.at, point.label)) last = offset;
    }
    seam.first = before == nullptr ? 0 : first.value_or(1);
    seam.last = after == nullptr ? 0 : std::max(last.value_or(seam.first - 1), seam.first - 1);
    seam.tiling.forms = {seam.offset_form()};
    const auto [across, up] = seam.period;
    if (std::gcd(across, up) > 1)
      seam.tiling.forms.push_back(up == 0 || (across > 0 && across <= up) ? LinearForm{{1, 0}, across}
                                                                          : LinearForm{{0, 1}, up});
    return std::ranges::all_of(around, [&](const RimPoint& point) {
      return seam.offset(point.at) < seam.first || seam.offset(point.at) > seam.last || seam.tiling.note(point);
    });
  }

  Count side_;
  std::vector<std::optional<bool>> labels_;
  /// By their slant.
  std::vector<RimPoint> rim_;
  /// The shortest first.
  std::vector<PlaneVector> shifts_;
};

/// Writes a fan as a condition that holds at the points of one label.
class FanWriter {
 public:
  FanWriter(Exprs& exprs, const Sample& sample, bool label) : exprs_(exprs), sample_(sample), label_(label) {}

  /// Nothing where the exceptions are many, or not all in the corner.
  std::optional<Expr> formula(const Fan& fan, Count corner) {
    constexpr std::size_t kMostExceptions = 300;
    const std::vector<LinearForm> axes = {{{1, 0}}, {{0, 1}}};
    Both<bool, Tiling> exceptions{{Tiling{axes}, Tiling{axes}}};
    for (const auto& [at, label] : sample_.points) {
      if (fan.gives({at[0], at[1]}, label_) == (label == label_)) continue;
      exceptions[label].labels[at] = label_;
      if (std::ranges::max(at) >= corner || exceptions[label].labels.size() > kMostExceptions) return std::nullopt;
    }
    std::vector<Expr> parts;
    for (std::size_t i = 0; i < fan.seams.size(); ++i) {
      parts.push_back(where(fan.seams[i].tiling));
      if (i == fan.sectors.size()) break;
      const Seam& from = fan.seams[i];
      const Seam& to = fan.seams[i + 1];
      parts.push_back(
          exprs_.all({i == 0 && from.last < 0 ? kOne : test({from.offset_form(), false, from.last, true}),
                      to.period.x == 0 && to.first > 0 ? kOne : test({to.offset_form(), false, to.first - 1}),
                      where(fan.sectors[i])}));
    }
    return exprs_.any({exprs_.all({exprs_.any(std::move(parts)), exprs_.negation(where(exceptions[!label_]))}),
                       where(exceptions[label_])});
  }

 private:
  /// With its first factor positive.
  Expr test(FormTest one) {
    if (one.form.factors < Coordinates{0, 0}) {
      for (Count& factor : one.form.factors) factor = -factor;
      one = {one.form, one.equality, one.equality ? -one.value : -one.value - 1, one.equality ? false : !one.negated};
    }
    return expr_of_test(exprs_, sample_.scales, one);
  }

  /// By cases on the first form.
  Expr where(const Tiling& tiling) {
    std::map<Expr, std::vector<Expr>> cases;
    for (const auto& [key, label] : tiling.labels) {
      if (label != label_) continue;
      const auto has_value = [&](std::size_t i) {
        return i < key.size() ? test({tiling.forms[i], true, key[i]}) : kOne;
      };
      cases[has_value(0)].push_back(has_value(1));
    }
    std::vector<Expr> parts;
    for (auto& [first, seconds] : cases) parts.push_back(exprs_.all({first, exprs_.any(std::move(seconds))}));
    return exprs_.any(std::move(parts));
  }

  Exprs& exprs_;
  const Sample& sample_;
  bool label_;
};

}  // namespace

std::optional<Expr> fan_formula(Exprs& exprs, const Sample& sample) {
  constexpr Count kLeastSide = 24;
  constexpr Count kLargestSide = 1024;
  if (sample.side < kLeastSide || sample.side > kLargestSide) return std::nullopt;
  const FanFinder finder(sample, sample.side);
  const std::optional<Fan> fan = finder.find();
  if (!fan) return std::nullopt;
  const bool rarer = 2 * std::ranges::count(sample.points, true, &LabelledPoint::label) < std::ssize(sample.points);
  const std::optional<Expr> formula = FanWriter(exprs, sample, rarer).formula(*fan, finder.corner());
  if (!formula) return std::nullopt;
  return rarer ? *formula : exprs.negation(*formula);
}

}  // namespace synth
