#include "synth/regions/cover.hpp"

#include <set>

#include "kernel/arithmetic/cases.hpp"
#include "synth/regions/projection.hpp"

namespace synth {
namespace {

Sum gap_of(Exprs& exprs, LocalView& view, Expr comparison) {
  return view.sum(exprs.operands(comparison)[0]).add(view.sum(exprs.operands(comparison)[1]), -1);
}

/// A condition as a union of cubes, with each choice between numbers made as at one point. The comparisons have as few
/// variables as some equalities allow.
class Expansion {
 public:
  Expansion(Exprs& exprs, const Assignment& point, Expr care) : exprs_(exprs), view_(exprs, point) {
    for (const Expr fact : parts_of(exprs, Op::kAnd, care)) {
      if (exprs.op(fact) == Op::kEqual) zeros_.push_back(gap_of(exprs, view_, fact));
    }
  }

  /// They imply the condition. Past a limit, some are left out.
  std::vector<Cube> cubes(Expr condition) {
    const Expr plain = in_normal_form(condition);
    return expanded(exprs_.all(joined(view_.cube(), {plain})), true);
  }

 private:
  Expr in_normal_form(Expr condition) {
    if (const auto known = normal_.find(condition); known != normal_.end()) return known->second;
    const Op op = exprs_.op(condition);
    if (op == Op::kEqual || op == Op::kAtMost) {
      return normal_[condition] = compared(exprs_, sparsest(gap_of(exprs_, view_, condition)),
                                           op == Op::kEqual ? Relation::kEqual : Relation::kAtMost);
    }
    if (op != Op::kNot && op != Op::kAnd && op != Op::kOr) return exprs_.constant(view_.sum(condition).constant);
    std::vector<Expr> parts;
    for (const Expr part : exprs_.operands(condition)) parts.push_back(in_normal_form(part));
    return normal_[condition] = exprs_.make(op, std::move(parts));
  }

  [[nodiscard]] Sum sparsest(Sum sum) const {
    for (const Sum& zero : zeros_) {
      for (const auto& [part, factor] : zero.parts) {
        if (sum.parts.size() < 2 || sum.factor(part) == 0) continue;
        Sum other = Sum(sum).add(zero, -sum.factor(part) / factor);
        if (other.parts.size() < sum.parts.size()) sum = std::move(other);
      }
    }
    return sum;
  }

  std::vector<Cube> expanded(Expr condition, bool holds) {
    constexpr std::size_t kMostCubes = 4096;
    const Op op = exprs_.op(condition);
    if (op == Op::kNot) return expanded(exprs_.operands(condition)[0], !holds);
    if (op != Op::kAnd && op != Op::kOr) return {{holds ? condition : exprs_.negation(condition)}};
    const bool needs_all = (op == Op::kAnd) == holds;
    std::vector<Cube> cubes(needs_all ? 1 : 0);
    for (const Expr part : exprs_.operands(condition)) {
      const std::vector<Cube> ways = expanded(part, holds);
      for (const Cube& earlier : needs_all ? std::exchange(cubes, {}) : std::vector<Cube>(1)) {
        for (const Cube& way : std::span(ways).first(std::min(ways.size(), kMostCubes - cubes.size())))
          cubes.push_back(joined(earlier, way));
      }
    }
    return cubes;
  }

  Exprs& exprs_;
  LocalView view_;
  std::vector<Sum> zeros_;
  std::unordered_map<Expr, Expr> normal_;
};

/// The rules of one case: the picks that have few values are fixed already.
class CaseCover {
 public:
  CaseCover(Oracle& oracle, std::vector<Pick> picks, Expr care, Expr condition, Expr known)
      : oracle_(oracle),
        exprs_(oracle.exprs),
        picks_(std::move(picks)),
        care_(care),
        condition_(condition),
        covered_(known) {}

  std::vector<RegionRule> rules(bool as_cubes) {
    if (picks_.empty() && !as_cubes) return {{condition_}};
    std::vector<RegionRule> found;
    while (const auto point = oracle_.find_quickly(exprs_.all({care_, condition_, exprs_.negation(covered_)}))) {
      found.push_back(as_cubes ? rule_of_cubes(*point) : whole_rule(*point));
      covered_ = exprs_.any({covered_, found.back().guard});
    }
    return found;
  }

 private:
  Expr condition_with(const std::vector<Expr>& terms) {
    Substitution picked(exprs_);
    std::vector<Expr> needs;
    for (std::size_t i = 0; i < terms.size(); ++i) {
      picked.bind(picks_[i].variable, terms[i]);
      needs.push_back(in_range(exprs_, picks_[i].variable, terms[i]));
    }
    return exprs_.all(joined(needs, {picked(condition_)}));
  }

  RegionRule whole_rule(const Assignment& point) {
    const Expr cell = exprs_.all(tightest(exprs_, cube_at(exprs_, condition_, point), point));
    const std::vector<Expr> terms = generalised_move(oracle_, cell, care_, picks_, point).picks;
    return {condition_with(terms), terms};
  }

  /// A lone pick may be what any equality makes it at the point.
  std::vector<std::vector<Expr>> likely_terms(const Assignment& point) {
    if (picks_.size() != 1) return std::vector<std::vector<Expr>>(picks_.empty() ? 1 : 0);
    const Expr pick = exprs_.read(picks_[0].variable);
    LocalView view(exprs_, point);
    std::vector<std::vector<Expr>> terms;
    for (const Expr literal : cube_at(exprs_, condition_, point)) {
      const Sum gap = exprs_.op(literal) == Op::kEqual ? gap_of(exprs_, view, literal) : Sum();
      if (gap.factor(pick) == 0) continue;
      const Expr term = expr_of(exprs_, gap.times(-1 / gap.factor(pick)).add({{{pick, 1}}}, 1));
      if (exprs_.newest(term) < picks_[0].variable) terms.push_back({term});
    }
    return terms;
  }

  /// It is judged by one point. What is missed in this way is found later.
  bool looks_new(Expr region, const std::vector<Cube>& others) {
    const auto sample = oracle_.find_quickly(exprs_.all({care_, region}));
    if (!sample) return false;
    At at(exprs_, *sample);
    return !at.holds(covered_) &&
           std::ranges::none_of(others, [&](const Cube& cube) { return at.holds(exprs_.all(cube)); });
  }

  /// The new cubes where the terms serve. Nothing unless one has the point.
  std::vector<Cube> new_cubes(const std::vector<Expr>& terms, const Assignment& point) {
    At at(exprs_, point);
    const std::vector<Expr> pieces = parts_of(exprs_, Op::kOr, covered_);
    std::set<Expr> seen(pieces.begin(), pieces.end());
    std::vector<Cube> cubes;
    bool has_point = false;
    for (const Cube& cube : Expansion(exprs_, point, care_).cubes(condition_with(terms))) {
      const Expr whole = exprs_.all(cube);
      if (std::ranges::any_of(cube, [&](Expr literal) { return seen.contains(literal); }) || !seen.insert(whole).second)
        continue;
      const bool is_first_with_point = !has_point && at.holds(whole);
      has_point = has_point || is_first_with_point;
      if (is_first_with_point || looks_new(whole, cubes)) cubes.push_back(cube);
    }
    return has_point ? cubes : std::vector<Cube>();
  }

  RegionRule rule_of_cubes(const Assignment& point) {
    RegionRule best;
    std::vector<Cube> most;
    for (const std::vector<Expr>& terms : likely_terms(point)) {
      std::vector<Cube> cubes = new_cubes(terms, point);
      if (cubes.size() > most.size()) std::tie(most, best.picks) = std::pair(std::move(cubes), terms);
    }
    if (most.empty()) return generalised_move(oracle_, condition_, care_, picks_, point);
    for (Cube& cube : most)
      cube = widened(exprs_, cube, exprs_.all({care_, exprs_.negation(exprs_.all(cube))}), oracle_.quickly());
    best.guard = union_of(exprs_, most);
    return best;
  }

  Oracle& oracle_;
  Exprs& exprs_;
  std::vector<Pick> picks_;
  Expr care_;
  Expr condition_;
  Expr covered_;
};

std::vector<RegionRule> images_of(std::vector<RegionRule> rules, Substitution& renamed) {
  for (RegionRule& rule : rules) {
    rule.guard = renamed(rule.guard);
    for (Expr& term : rule.picks) term = renamed(term);
  }
  return rules;
}

}  // namespace

std::vector<RegionRule> cover_moves(const Terrain& terrain, Oracle& oracle, int place, Expr condition, Expr known) {
  Exprs& exprs = oracle.exprs;
  const Place& at = terrain.rules.places[place];
  const Expr care = terrain.invariants[place];
  // A case that is the image of the first under a symmetry gets the images of its rules.
  std::optional<std::pair<Expr, std::vector<RegionRule>>> first;
  std::vector<Replacements> symmetries;
  const auto rules_of = [&](const std::vector<Pick>& open, Expr here) {
    for (const Replacements& symmetry : symmetries) {
      Substitution renamed = substitution_of(exprs, symmetry);
      if (renamed(first->first) == here) return images_of(first->second, renamed);
    }
    std::vector<RegionRule> rules = CaseCover(oracle, open, care, here, known).rules(terrain.is_head[place]);
    if (!first && !open.empty() && open.size() < at.picks.size()) {
      first = {here, rules};
      symmetries = symmetries_of(exprs, {care, known}, at.live);
    }
    return rules;
  };
  std::vector<RegionRule> all;
  for (const Replacements& fixed : few_cases(exprs, picked_variables(at))) {
    Substitution values = substitution_of(exprs, fixed);
    std::vector<Pick> open = at.picks;
    std::erase_if(open, [&](const Pick& pick) { return exprs.is_constant(values(exprs.read(pick.variable))); });
    for (const RegionRule& rule : rules_of(open, values(condition))) {
      all.push_back({rule.guard});
      for (auto term = rule.picks.begin(); const Pick& pick : at.picks) {
        const Expr value = values(exprs.read(pick.variable));
        all.back().picks.push_back(exprs.is_constant(value) ? value : *term++);
      }
    }
  }
  std::erase_if(all, [](const RegionRule& rule) { return rule.guard == kZero; });
  return all;
}

}  // namespace synth
