#include "synth/regions/cover.hpp"

#include <algorithm>
#include <set>

#include "kernel/arithmetic/cases.hpp"
#include "synth/regions/projection.hpp"
#include "synth/regions/runs.hpp"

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
    if (op != Op::kNot && op != Op::kAnd && op != Op::kOr) {
      view_.justify(condition);
      return exprs_.constant(view_.value(condition));
    }
    std::vector<Expr> parts;
    for (const Expr part : exprs_.operands(condition)) parts.push_back(in_normal_form(part));
    return normal_[condition] = exprs_.make(op, std::move(parts));
  }

  Sum sparsest(Sum sum) {
    for (const auto& [part, factor] : zeros_.empty() ? Sum().parts : Sum(sum).parts) {
      if (exprs_.op(part) != Op::kModulo) continue;
      const Expr inner = expr_of(exprs_, sparsest(view_.sum(exprs_.operands(part)[0])));
      sum.add({{{part, 1}}}, -factor)
          .add(view_.sum(exprs_.make(Op::kModulo, {inner, exprs_.operands(part)[1]})), factor);
    }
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

/// Whether the region lies in the union. A piece is brought into the question only once a point has fallen in it.
bool is_inside(Oracle& oracle, Expr region, const std::vector<Expr>& pieces) {
  while (const auto point = oracle.find_quickly(region)) {
    At at(oracle.exprs, *point);
    const auto piece = std::ranges::find_if(pieces, [&](Expr one) { return at.holds(one); });
    if (piece == pieces.end()) return false;
    region = oracle.exprs.all({region, oracle.exprs.negation(*piece)});
  }
  return true;
}

/// The equalities of a cube, or the cube itself where it has none.
Expr flat_of(Exprs& exprs, Expr cube) {
  Cube equalities = parts_of(exprs, Op::kAnd, cube);
  std::erase_if(equalities, [&](Expr literal) { return exprs.op(literal) != Op::kEqual; });
  return equalities.empty() ? cube : exprs.all(equalities);
}

/// Finds rules for the picks that are left open, once those that have few values are fixed.
class RuleFinder {
 public:
  RuleFinder(Oracle& oracle, std::vector<Pick> picks, Expr care, Expr condition, Expr covered)
      : oracle_(oracle),
        exprs_(oracle.exprs),
        picks_(std::move(picks)),
        care_(care),
        condition_(condition),
        covered_(covered) {}

  /// The point meets the condition, and is not covered.
  RegionRule rule_at(const Assignment& point, bool as_cubes) {
    return as_cubes ? rule_of_cubes(point) : whole_rule(point);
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

  /// A lone pick may be what any equality makes it at the point. In a run, it may also be at either end.
  std::vector<std::vector<Expr>> likely_terms(const Assignment& point) {
    if (picks_.size() != 1) return std::vector<std::vector<Expr>>(picks_.empty() ? 1 : 0);
    const Expr pick = exprs_.read(picks_[0].variable);
    LocalView view(exprs_, point);
    std::vector<std::vector<Expr>> terms;
    const Cube cube = cube_at(exprs_, condition_, point);
    const bool in_run = std::ranges::any_of(cube, [&](Expr literal) {
      return exprs_.op(literal) == Op::kEqual && exprs_.op(exprs_.operands(literal)[0]) == Op::kModulo;
    });
    for (const Expr literal : cube) {
      const Expr test = in_run && exprs_.op(literal) == Op::kNot ? exprs_.operands(literal)[0] : literal;
      const bool gives_a_term = exprs_.op(literal) == Op::kEqual || (in_run && exprs_.op(test) == Op::kAtMost);
      const Sum gap = gives_a_term ? gap_of(exprs_, view, test) : Sum();
      if (gap.factor(pick) == 0) continue;
      const Expr term = expr_of(exprs_, gap.times(-1 / gap.factor(pick)).add({{{pick, 1}}}, 1));
      if (exprs_.newest(term) < picks_[0].variable) terms.push_back({term});
    }
    return terms;
  }

  /// The new cubes where the terms serve. Nothing unless one has the point.
  std::vector<Cube> new_cubes(const std::vector<Expr>& terms, const Assignment& point) {
    std::vector<Expr> pieces = parts_of(exprs_, Op::kOr, covered_);
    const std::set<Expr> old(pieces.begin(), pieces.end());
    std::vector<Cube> cubes;
    for (const Cube& cube : Expansion(exprs_, point, care_).cubes(condition_with(terms))) {
      if (std::ranges::any_of(cube, [&](Expr literal) { return old.contains(literal); }) ||
          is_inside(oracle_, exprs_.all(joined(cube, {care_})), pieces))
        continue;
      pieces.push_back(exprs_.all(cubes.emplace_back(cube)));
    }
    return At(exprs_, point).holds(union_of(exprs_, cubes)) ? cubes : std::vector<Cube>();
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

/// A renaming of the state that leaves the task as it is, and the case that it makes of each case.
struct CaseSymmetry {
  Substitution renamed;
  std::vector<std::size_t> image_of;
};

class Cover {
 public:
  Cover(const Terrain& terrain, Oracle& oracle, PlaceId place, Expr condition, Expr known)
      : oracle_(oracle),
        exprs_(oracle.exprs),
        place_(terrain.rules.places[place]),
        care_(terrain.invariants[place]),
        as_cubes_(terrain.is_head[place]),
        covered_(known),
        cases_(few_cases(exprs_, picked_variables(place_))),
        open_(place_.picks) {
    for (const Replacements& fixed : cases_) conditions_.push_back(substitution_of(exprs_, fixed)(condition));
    for (const auto& fixed : cases_[0]) open_.erase(std::ranges::find(open_, fixed.first, &Pick::variable));
    if (cases_.size() > 1 && !open_.empty()) find_symmetries();
  }

  /// The symmetries are a group, so what is covered stays symmetric, and a case is done once any image of it is.
  Moves run() {
    const Expr known = covered_;
    while (as_cubes_ && !open_.empty() && covers_a_sample()) {
    }
    std::vector<bool> done(cases_.size());
    for (std::size_t one = 0; one < cases_.size(); ++one) {
      if (open_.empty() && !as_cubes_) {
        add(one, {conditions_[one]});
      } else if (!done[one]) {
        cover_case(one);
      }
      for (const CaseSymmetry& symmetry : symmetries_) done[symmetry.image_of[one]] = true;
    }
    if (!as_cubes_) return {rules_, covered_};
    // One flat in place of the cubes that fill it keeps later questions small.
    std::vector<Expr> pieces = {known};
    for (const RegionRule& rule : rules_) {
      for (const Expr cube : parts_of(exprs_, Op::kOr, rule.guard)) {
        const Expr flat = flat_of(exprs_, cube);
        pieces.push_back(flat != cube && is_covered(flat) ? flat : cube);
      }
    }
    const IsInside is_within = [&](Expr region, const std::vector<Expr>& parts) {
      return is_inside(oracle_, exprs_.all({care_, region}), parts);
    };
    return {rules_, exprs_.any(with_runs_folded(exprs_, parts_of(exprs_, Op::kOr, exprs_.any(pieces)), is_within))};
  }

 private:
  bool is_covered(Expr region) {
    return is_inside(oracle_, exprs_.all({care_, region}), parts_of(exprs_, Op::kOr, covered_));
  }

  /// Adds a rule for the point, with its images. Returns its guard.
  Expr add_rule_at(std::size_t one, const Assignment& point) {
    const RegionRule rule = RuleFinder(oracle_, open_, care_, conditions_[one], covered_).rule_at(point, as_cubes_);
    add(one, rule);
    for (CaseSymmetry& symmetry : symmetries_) add(symmetry.image_of[one], image(rule, symmetry.renamed));
    return rule.guard;
  }

  /// Takes any state that is not covered, and looks for a move from there alone. Where most states have one, that is
  /// far quicker than a search of all.
  bool covers_a_sample() {
    const auto sample = oracle_.find_quickly(exprs_.all({care_, exprs_.negation(covered_)}));
    if (!sample) return false;
    At at(exprs_, *sample);
    Assignment point = *sample;
    Substitution there(exprs_);
    for (const int variable : place_.live)
      there.bind(variable, exprs_.constant(point[variable] = at(exprs_.read(variable))));
    for (std::size_t one = 0; one < cases_.size(); ++one) {
      const auto move = oracle_.find_quickly(there(conditions_[one]));
      if (!move) continue;
      point.insert(move->begin(), move->end());
      add_rule_at(one, point);
      return true;
    }
    return false;
  }

  /// Where a cube lies in a flat, the rest of that flat is tried first, as that is a far smaller search.
  void cover_case(std::size_t one) {
    for (std::vector<Expr> regions = {kOne}; !regions.empty();) {
      const Expr within = regions.back();
      const Expr missing = exprs_.all({care_, within, conditions_[one], exprs_.negation(covered_)});
      const auto point = within != kOne && is_covered(within) ? std::nullopt : oracle_.find_quickly(missing);
      if (!point) {
        regions.pop_back();
        continue;
      }
      const Expr guard = add_rule_at(one, *point);
      for (const Expr cube : as_cubes_ ? parts_of(exprs_, Op::kOr, guard) : Cube()) {
        const Expr flat = flat_of(exprs_, cube);
        if (flat != cube && std::ranges::count(regions, flat) == 0) regions.push_back(flat);
      }
    }
  }

  void find_symmetries() {
    for (const Replacements& renaming : symmetries_of(exprs_, {care_, covered_}, place_.live)) {
      CaseSymmetry symmetry{substitution_of(exprs_, renaming)};
      for (const Expr condition : conditions_) {
        const auto found = std::ranges::find(conditions_, symmetry.renamed(condition));
        if (found == conditions_.end()) break;
        symmetry.image_of.push_back(found - conditions_.begin());
      }
      if (symmetry.image_of.size() == cases_.size()) symmetries_.push_back(std::move(symmetry));
    }
  }

  static RegionRule image(RegionRule rule, Substitution& renamed) {
    rule.guard = renamed(rule.guard);
    for (Expr& term : rule.picks) term = renamed(term);
    return rule;
  }

  /// `rule` has the open picks alone.
  void add(std::size_t one, const RegionRule& rule) {
    if (rule.guard == kZero) return;
    Replacements terms = cases_[one];
    for (std::size_t i = 0; i < open_.size(); ++i) terms.emplace_back(open_[i].variable, rule.picks[i]);
    Substitution picked = substitution_of(exprs_, terms);
    rules_.push_back({rule.guard});
    for (const Pick& pick : place_.picks) rules_.back().picks.push_back(picked(exprs_.read(pick.variable)));
    covered_ = exprs_.any({covered_, rule.guard});
  }

  Oracle& oracle_;
  Exprs& exprs_;
  const Place& place_;
  Expr care_;
  bool as_cubes_;
  Expr covered_;
  /// The values of the picks that have few, the condition under each, and the other picks.
  std::vector<Replacements> cases_;
  std::vector<Expr> conditions_;
  std::vector<Pick> open_;
  std::vector<CaseSymmetry> symmetries_;
  std::vector<RegionRule> rules_;
};

}  // namespace

Moves cover_moves(const Terrain& terrain, Oracle& oracle, PlaceId place, Expr condition, Expr known) {
  return Cover(terrain, oracle, place, condition, known).run();
}

}  // namespace synth
