#include "synth/regions/projection.hpp"

#include <algorithm>
#include <set>

namespace synth {
namespace {

/// Takes one variable out of a cube that holds at a point.
class Elimination {
 public:
  Elimination(Exprs& exprs, int variable, const Cube& cube, const Assignment& point)
      : exprs_(exprs),
        variable_(variable),
        read_(exprs.read(variable)),
        whole_(exprs.variable(variable).range.whole),
        cube_(cube),
        point_(point),
        view_(exprs, point) {
    const Range range = exprs.variable(variable).range;
    if (range.low) bounds_[0].push_back({{{}, *range.low}});
    if (range.high) bounds_[1].push_back({{{}, *range.high}});
    for (const Expr literal : cube) {
      if (mentions(literal)) {
        sort_in(literal);
      } else {
        rest_.push_back(literal);
      }
    }
  }

  /// The variable's term, and what that needs.
  std::pair<Expr, Cube> run() {
    constexpr Count kFewValues = 16;
    const Sum fixed{{}, view_.value(read_)};
    if (exprs_.variable(variable_).range.size(kFewValues)) return tried(fixed).value();
    if (solution_) return tried(*solution_).value();
    const auto is_whole = [&](const Bound& bound) { return exprs_.range(expr_of(exprs_, bound.limit)).whole; };
    if (remainders_.empty() && (!whole_ || std::ranges::all_of(joined(bounds_[0], bounds_[1]), is_whole)))
      return between_bounds();
    for (const Sum& guess : guesses()) {
      if (auto found = tried(guess)) return *found;
    }
    return tried(fixed).value();
  }

 private:
  struct Bound {
    Sum limit;
    bool strict = false;
  };

  [[nodiscard]] bool mentions(Expr expr) const {
    return std::ranges::count(exprs_.variables_in({expr}), variable_) > 0;
  }
  Rational value(const Sum& sum) { return view_.value(expr_of(exprs_, sum)); }
  /// The variable's value where the sum is zero.
  [[nodiscard]] Sum solved(Sum sum) const {
    const Rational factor = sum.factor(read_);
    sum.parts.erase(read_);
    return sum.times(-1 / factor);
  }

  void sort_in(Expr literal) {
    const bool negated = exprs_.op(literal) == Op::kNot;
    const Expr atom = negated ? exprs_.operands(literal)[0] : literal;
    const std::vector<Expr>& sides = exprs_.operands(atom);
    const bool compares = exprs_.op(atom) == Op::kEqual || exprs_.op(atom) == Op::kAtMost;
    Sum gap = view_.sum(compares ? exprs_.minus(sides[0], sides[1]) : atom);
    bool linear = compares;
    for (const auto& entry : gap.parts) {
      if (entry.first == read_ || !mentions(entry.first)) continue;
      remainders_.insert(entry.first);
      linear = false;
    }
    if (!linear || gap.factor(read_) == 0) return;
    const bool equality = exprs_.op(atom) == Op::kEqual;
    if (equality && !negated) solution_ = solved(gap);
    const bool upper = equality ? view_.value(read_) < value(solved(gap)) : (gap.factor(read_) > 0) != negated;
    Bound& bound = bounds_[upper ? 1 : 0].emplace_back(Bound{solved(gap), negated});
    if (whole_ && bound.strict && exprs_.range(expr_of(exprs_, bound.limit)).whole)
      bound = {bound.limit.add({{}, 1}, upper ? -1 : 1)};
  }

  std::optional<std::pair<Expr, Cube>> tried(const Sum& guess) {
    const Expr term = expr_of(exprs_, guess);
    Substitution with(exprs_);
    with.bind(variable_, term);
    const Expr needs = exprs_.all({with(exprs_.all(cube_)), in_range(exprs_, variable_, term)});
    if (view_.value(needs) == 0) return std::nullopt;
    return std::pair(term, cube_at(exprs_, needs, point_));
  }

  /// Exactly where each lower bound is below each upper one.
  std::pair<Expr, Cube> between_bounds() {
    std::array<Expr, 2> tightest = {kNoExpr, kNoExpr};
    for (const int side : {0, 1}) {
      for (const Bound& bound : bounds_[side]) {
        const Expr limit = expr_of(exprs_, bound.limit);
        const Expr old = tightest[side] == kNoExpr ? limit : tightest[side];
        tightest[side] = exprs_.choice(side == 0 ? exprs_.at_most(old, limit) : exprs_.at_most(limit, old), limit, old);
      }
    }
    for (const Bound& low : bounds_[0]) {
      for (const Bound& high : bounds_[1])
        rest_.push_back(compared(exprs_, Sum(low.limit).add(high.limit, -1),
                                 low.strict || high.strict ? Relation::kLess : Relation::kAtMost));
    }
    const auto [low, high] = tightest;
    const auto closed = [&](int side) {
      return tightest[side] != kNoExpr && std::ranges::none_of(bounds_[side], &Bound::strict);
    };
    if (closed(0) || closed(1)) return {closed(0) ? low : high, rest_};
    if (low != kNoExpr && high != kNoExpr)
      return {exprs_.times(exprs_.constant(Rational(1) / 2), exprs_.plus(low, high)), rest_};
    return {low != kNoExpr ? exprs_.plus(low, kOne) : (high != kNoExpr ? exprs_.minus(high, kOne) : kZero), rest_};
  }

  /// Terms near the tightest bounds: the next that make a remainder zero or keep its present value, and then fixed
  /// distances.
  std::vector<Sum> guesses() {
    std::vector<Sum> edges;
    for (const int side : {0, 1}) {
      if (!bounds_[side].empty())
        edges.push_back(std::ranges::max(bounds_[side], {}, [&](const Bound& bound) {
                          return (1 - (2 * side)) * value(bound.limit);
                        }).limit);
    }
    std::vector<Expr> periodic(remainders_.begin(), remainders_.end());
    std::ranges::stable_sort(periodic, {}, [&](Expr rest) { return view_.value(rest) != 0; });
    std::vector<Sum> found;
    std::vector<Sum> later;
    for (const Expr rest : periodic) {
      Sum inner = view_.sum(exprs_.operands(rest)[0]);
      const Expr modulus = exprs_.operands(rest)[1];
      // In a remainder's normal form, a factor of -1 has become one less than the modulus.
      if (whole_ && 2 * inner.factor(read_) > exprs_.value(modulus)) inner.add({{{read_, 1}}}, -exprs_.value(modulus));
      for (const Sum& edge : inner.factor(read_) == 0 ? std::vector<Sum>() : edges) {
        Substitution at_edge(exprs_);
        at_edge.bind(variable_, expr_of(exprs_, edge));
        const Expr there = at_edge(expr_of(exprs_, inner));
        const Sum base = view_.sum(exprs_.minus(there, exprs_.make(Op::kModulo, {there, modulus})));
        for (const int laps : {0, 1, -1}) {
          const auto leaving = [&](const Rational& left) {
            return solved(Sum(inner).add(base, -1).add({{}, left + (laps * exprs_.value(modulus))}, -1));
          };
          found.push_back(leaving(0));
          later.push_back(leaving(view_.value(rest)));
        }
      }
    }
    found = whole_ ? joined(found, later) : joined(joined(found, edges), later);
    std::erase_if(found, [&](const Sum& guess) { return mentions(expr_of(exprs_, guess)); });
    for (const Sum& edge : edges) {
      const Sum rounded = view_.sum(exprs_.make(Op::kFloor, {expr_of(exprs_, edge)}));
      found.insert(found.end(), {edge, rounded, Sum(rounded).add({{}, 1}, 1), Sum(rounded).add({{}, 1}, -1)});
    }
    if (edges.size() == 2) found.push_back(Sum(edges[0]).add(edges[1], 1).times(Rational(1) / 2));
    for (const Sum& edge : edges) found.push_back(Sum(edge).add({{}, view_.value(read_) - value(edge)}, 1));
    return found;
  }

  Exprs& exprs_;
  int variable_;
  Expr read_;
  bool whole_;
  const Cube& cube_;
  const Assignment& point_;
  LocalView view_;
  Cube rest_;
  /// Lower, and upper.
  std::array<std::vector<Bound>, 2> bounds_;
  std::optional<Sum> solution_;
  std::set<Expr> remainders_;
};

}  // namespace

RegionRule generalised_move(Oracle& oracle, Expr condition, Expr care, const std::vector<Pick>& picks,
                            const Assignment& point) {
  Exprs& exprs = oracle.exprs;
  Cube cube = cube_at(exprs, condition, point);
  RegionRule rule;
  for (const Pick& pick : picks) {
    std::erase(cube, kOne);
    cube = widened(exprs, cube, exprs.all({care, exprs.negation(&pick == picks.data() ? condition : exprs.all(cube))}),
                   oracle.quickly());
    auto [term, rest] = Elimination(exprs, pick.variable, cube, point).run();
    cube = std::move(rest);
    Substitution known(exprs);
    known.bind(pick.variable, term);
    for (Expr& earlier : rule.picks) earlier = known(earlier);
    rule.picks.push_back(term);
  }
  rule.guard = exprs.all(widened(exprs, cube, exprs.all({care, exprs.negation(exprs.all(cube))}), oracle.quickly()));
  return rule;
}

}  // namespace synth
