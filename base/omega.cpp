#include "base/omega.hpp"

#include <map>

#include "base/budget.hpp"

namespace synth {
namespace {

/// A constraint, and the given ones that it follows from.
struct Derived : Constraint {
  Bits from;
};
using System = std::vector<Derived>;

class Omega {
 public:
  explicit Omega(const std::vector<bool>& whole) : whole_(whole) {}

  /// Without `lazily`, there must be no reals.
  MixedSolution solve(System system, bool lazily = false) {
    poll();
    if (auto core = tidy(system)) return {std::nullopt, *core};
    if (system.empty()) return {Values(whole_.size())};
    for (const Derived& equality : system) {
      if (equality.relation != Relation::kEqual) continue;
      const Derived taken = equality;
      return use_equality(std::move(system), taken, lazily);
    }
    return lazily ? resolve_reals(system) : eliminate(system, best_variable(system));
  }

 private:
  [[nodiscard]] bool all_whole(const Term& term) const {
    for (int i = 0; i < term.width(); ++i) {
      if (term.factor(i) != 0 && !whole_[i]) return false;
    }
    return true;
  }

  /// Scales and rounds each constraint, keeps the tightest of parallel ones, and joins two that meet into an equality.
  std::optional<Bits> tidy(System& system) const {
    std::map<Values, std::array<std::optional<Derived>, 2>> by_direction;
    const auto add = [&](Derived bound) {
      const bool upper = bound.term.factors().back() > 0;
      auto& old = by_direction[(upper ? bound.term : -1 * bound.term).factors()][upper ? 1 : 0];
      const auto strength = [](const Derived& one) {
        return std::pair(one.term.constant(), one.relation == Relation::kLess);
      };
      if (!old || strength(bound) > strength(*old)) old = std::move(bound);
    };
    for (Derived& one : system) {
      if (one.term.width() == 0 && !one.allows(one.term.constant().sign())) return one.from;
      if (one.term.width() == 0) continue;
      const Term scaled = coprime_scale(one.term) * one.term;
      for (const int sign : {1, -1}) {
        if (sign < 0 && one.relation != Relation::kEqual) break;
        Constraint bound{sign * scaled, one.relation == Relation::kLess ? Relation::kLess : Relation::kAtMost};
        const Rational constant = bound.term.constant();
        const Rational rounded = bound.relation == Relation::kLess ? constant.floor() + 1 : -(-constant).floor();
        if (all_whole(scaled)) bound = {bound.term + Term(rounded - constant), Relation::kAtMost};
        add({std::move(bound), one.from});
      }
    }
    system.clear();
    for (auto& [direction, bounds] : by_direction) {
      auto& [lower, upper] = bounds;
      const int gap = lower && upper ? (lower->term.constant() + upper->term.constant()).sign() : -1;
      if (gap >= 0 && !(lower->allows(gap) && upper->allows(gap))) return lower->from | upper->from;
      if (gap == 0) system.push_back({{upper->term, Relation::kEqual}, lower->from | upper->from});
      for (auto& bound : bounds) {
        if (bound && gap < 0) system.push_back(*std::move(bound));
      }
    }
    return std::nullopt;
  }

  /// Solves for a real, or for a whole number with factor 1. Until there is one, it takes steps of Euclid's algorithm.
  MixedSolution use_equality(System system, Derived equality, bool lazily) {
    int chosen = 0;
    const auto cost = [&](int i) {
      return std::tuple(equality.term.factor(i) == 0, bool{whole_[i]}, equality.term.factor(i).magnitude());
    };
    for (int i = 0; i < equality.term.width(); ++i) chosen = cost(i) < cost(chosen) ? i : chosen;
    const Rational pivot = equality.term.factor(chosen);
    const bool solved = !whole_[chosen] || pivot.magnitude() == 1;
    Term value = solved ? equality.term.solved_for(chosen) : Term::variable(chosen);
    for (int i = 0; !solved && i < equality.term.width(); ++i) {
      if (i != chosen) value.add(Term::variable(i), -(equality.term.factor(i) / pivot).floor());
    }
    for (Derived& one : system) {
      if (one.term.factor(chosen) == 0) continue;
      one.term = one.term.substituted(chosen, value);
      if (solved) one.from |= equality.from;
    }
    equality.term = equality.term.substituted(chosen, value);
    MixedSolution solution =
        solved ? solve(std::move(system), lazily) : use_equality(std::move(system), std::move(equality), lazily);
    if (solution.point) (*solution.point)[chosen] = value.at(*solution.point);
    return solution;
  }

  static bool is_broken(const Derived& one, const Values& point) { return !one.allows(one.term.at(point).sign()); }

  /// Elimination multiplies constraints, so each of `all` is taken in only once a point has broken it.
  MixedSolution solve_whole(const System& all, System& taken) {
    for (;;) {
      MixedSolution solution = solve(taken);
      const auto broken = std::ranges::find_if(
          all, [&](const Derived& one) { return solution.point && is_broken(one, *solution.point); });
      if (broken == all.end()) return solution;
      taken.push_back(*broken);
    }
  }

  /// Gives values to the whole numbers, and then to each real in turn. Where two bounds leave a real no room,
  /// their combination without it is added, and it goes back to the last variable that is in that.
  MixedSolution resolve_reals(const System& system) {
    std::vector<System> by_last_real(whole_.size());
    System of_wholes;
    const auto file = [&](const Derived& one) {
      int last = one.term.width() - 1;
      while (last >= 0 && (whole_[last] || one.term.factor(last) == 0)) --last;
      (last < 0 ? of_wholes : by_last_real[last]).push_back(one);
      return last;
    };
    std::ranges::for_each(system, file);
    System taken;
    MixedSolution solution;
    for (int at = -1; at < std::ssize(whole_); poll()) {
      if (at < 0) solution = solve_whole(of_wholes, taken);
      if (!solution.point) break;
      Values& point = *solution.point;
      if (at < 0 || whole_[at] || extend(by_last_real[at], at, point)) {
        ++at;
        continue;
      }
      std::array<const Derived*, 2> tightest{};
      const auto tightness = [&](const Derived& one) {
        return std::pair(one.term.at(point) / one.term.factor(at).magnitude(), one.relation == Relation::kLess);
      };
      for (const Derived& one : by_last_real[at]) {
        const Derived*& best = tightest[one.term.factor(at) > 0 ? 1 : 0];
        if (best == nullptr || tightness(one) > tightness(*best)) best = &one;
      }
      at = file(shadow({*tightest[0], *tightest[1]}, at, false).at(0));
    }
    return solution;
  }

  /// One whose elimination is exact, with the fewest new constraints.
  [[nodiscard]] int best_variable(const System& system) const {
    std::optional<std::tuple<bool, int, int>> best;
    for (int i = 0; i < std::ssize(whole_); ++i) {
      std::array<int, 2> bounds{};
      std::array<bool, 2> steep{};
      for (const Derived& one : system) {
        const Rational factor = one.term.factor(i);
        if (factor == 0) continue;
        ++bounds[factor > 0 ? 1 : 0];
        if (factor.magnitude() != 1) steep[factor > 0 ? 1 : 0] = true;
      }
      const std::tuple<bool, int, int> cost(steep[0] && steep[1], (bounds[0] * bounds[1]) - bounds[0] - bounds[1], i);
      if (bounds[0] + bounds[1] > 0 && (!best || cost < *best)) best = cost;
    }
    return std::get<2>(best.value());
  }

  /// What the constraints say of the other variables. The dark shadow is where a whole number surely fits.
  static System shadow(const System& system, int variable, bool dark) {
    System rest;
    for (const Derived& upper : system) {
      const Rational a = upper.term.factor(variable);
      if (a == 0) rest.push_back(upper);
      for (auto lower = system.begin(); a > 0 && lower != system.end(); ++lower) {
        const Rational b = -lower->term.factor(variable);
        if (b <= 0) continue;
        const bool strict = upper.relation == Relation::kLess || lower->relation == Relation::kLess;
        rest.push_back({{(b * upper.term) + (a * lower->term) + Term(dark ? (a - 1) * (b - 1) : 0),
                         strict ? Relation::kLess : Relation::kAtMost},
                        upper.from | lower->from});
      }
      poll();
    }
    return rest;
  }

  /// Gives the variable a value inside its bounds, near zero, if there is one.
  bool extend(const System& system, int variable, Values& point) const {
    point[variable] = 0;
    std::optional<Rational> low;
    std::optional<Rational> high;
    for (const Derived& one : system) {
      const Rational factor = one.term.factor(variable);
      if (factor == 0) continue;
      const Rational limit = -one.term.at(point) / factor;
      if (factor > 0) high = std::min(high.value_or(limit), limit);
      if (factor < 0) low = std::max(low.value_or(limit), limit);
    }
    Values tries = {0};
    if (low) tries.insert(tries.end(), {low->floor(), low->floor() + 1});
    if (high) tries.insert(tries.end(), {high->floor(), high->floor() - 1});
    if (low && high && !whole_[variable]) tries.push_back((*low + *high) / 2);
    return std::ranges::any_of(tries, [&](const Rational& value) {
      point[variable] = value;
      return std::ranges::none_of(system, [&](const Derived& one) { return is_broken(one, point); });
    });
  }

  MixedSolution eliminate(const System& system, int variable) {
    MixedSolution solution = solve(shadow(system, variable, false));
    if (!solution.point || extend(system, variable, *solution.point)) return solution;
    solution = solve(shadow(system, variable, true));
    if (solution.point) {
      invariant(extend(system, variable, *solution.point), "a whole number fits wherever its dark shadow holds");
      return solution;
    }
    // Any other solution lies close above one of the lower bounds.
    Rational steepest;
    for (const Derived& one : system) {
      steepest = std::max(steepest, one.term.factor(variable));
      if (one.term.factor(variable) != 0) solution.core |= one.from;
    }
    for (const Derived& lower : system) {
      const Rational b = -lower.term.factor(variable);
      for (Rational above; b > 0 && above * steepest <= (steepest * b) - steepest - b; above = above + 1) {
        MixedSolution splinter = solve(joined(system, {{{lower.term + Term(above), Relation::kEqual}, lower.from}}));
        if (splinter.point) return splinter;
        solution.core |= splinter.core;
      }
    }
    return solution;
  }

  const std::vector<bool>& whole_;
};

}  // namespace

Rational coprime_scale(const Term& term) {
  Rational divisor;
  for (const Rational& factor : term.factors()) {
    if (factor.sign() != 0) divisor = gcd(factor, divisor);
  }
  return 1 / divisor;
}

MixedSolution solve_mixed(const Polyhedron& constraints, const std::vector<bool>& whole) {
  System system;
  for (const Constraint& constraint : constraints) {
    system.push_back({constraint, Bits(static_cast<int>(constraints.size()))});
    system.back().from.set(static_cast<int>(system.size()) - 1);
  }
  return Omega(whole).solve(std::move(system), true);
}

}  // namespace synth
