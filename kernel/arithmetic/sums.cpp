#include "kernel/arithmetic/sums.hpp"

#include <algorithm>
#include <set>

namespace synth {

Sum& Sum::add(const Sum& other, const Rational& times) {
  for (const auto& [part, factor] : other.parts) {
    Rational& total = parts[part];
    total = total + (times * factor);
    if (total == 0) parts.erase(part);
  }
  constant = constant + (times * other.constant);
  return *this;
}

Expr expr_of(Exprs& exprs, const Sum& sum) {
  std::vector<Expr> terms = {exprs.constant(sum.constant)};
  for (const auto& [part, factor] : sum.parts) terms.push_back(exprs.times(exprs.constant(factor), part));
  return exprs.make(Op::kAdd, std::move(terms));
}

Expr compared(Exprs& exprs, Sum sum, Relation relation) {
  if (sum.parts.empty()) return Constraint{0, relation}.allows(sum.constant.sign()) ? kOne : kZero;
  Rational divisor;
  for (const auto& entry : sum.parts) divisor = gcd(divisor, entry.second);
  const bool turned = sum.parts.begin()->second < 0;
  sum = sum.times((turned ? -1 : 1) / divisor);
  const Rational limit = -std::exchange(sum.constant, 0);
  const Expr direction = expr_of(exprs, sum);
  if (relation == Relation::kEqual) {
    const Expr equality = exprs.equal(direction, exprs.constant(limit));
    if (exprs.op(direction) != Op::kModulo || equality == kZero || limit < 0) return equality;
    // The constant inside a remainder moves to the other side.
    const Expr modulus = exprs.operands(direction)[1];
    Sum inner = LocalView(exprs, {}).sum(exprs.operands(direction)[0]);
    const Rational rest = computed(Op::kModulo, limit - std::exchange(inner.constant, 0), exprs.value(modulus));
    return limit >= exprs.value(modulus)
               ? kZero
               : exprs.equal(exprs.make(Op::kModulo, {expr_of(exprs, inner), modulus}), exprs.constant(rest));
  }
  // What is left is "at most" or "below", or else the negation of the other.
  const bool below = (relation == Relation::kLess) != turned;
  Expr upper = below ? exprs.less(direction, exprs.constant(limit)) : exprs.at_most(direction, exprs.constant(limit));
  if (exprs.range(direction).whole)
    upper = exprs.at_most(direction, exprs.constant(below ? -(-limit).floor() - 1 : limit.floor()));
  return turned ? exprs.negation(upper) : upper;
}

Cube LocalView::cube() const {
  const std::set<Expr> distinct(cube_.begin(), cube_.end());
  return {distinct.upper_bound(kOne), distinct.end()};
}

void LocalView::justify(Expr condition) {
  const Op op = exprs_.op(condition);
  const std::vector<Expr>& parts = exprs_.operands(condition);
  const bool holds = at_.holds(condition);
  if (op == Op::kConstant || !sums_.try_emplace(~condition).second) return;
  if (op == Op::kNot || op == (holds ? Op::kAnd : Op::kOr)) {
    for (const Expr part : parts) justify(part);
  } else if (op == Op::kAnd || op == Op::kOr) {
    // One operand suffices: one that is justified already, or else the oldest.
    justify(std::ranges::min(
        parts, {}, [&](Expr part) { return std::tuple(at_.holds(part) != holds, !sums_.contains(~part), part); }));
  } else if (op == Op::kSelect) {
    sum(condition);
    justify(at_.entry(condition));
  } else {
    const bool compares = op == Op::kEqual || op == Op::kAtMost;
    Sum gap = compares ? sum(parts[0]) : Sum{{}, 1};
    const Expr atom = compared(exprs_, gap.add(sum(compares ? parts[1] : condition), -1),
                               op == Op::kEqual ? Relation::kEqual : Relation::kAtMost);
    cube_.push_back(holds ? atom : exprs_.negation(atom));
  }
}

Sum LocalView::remainder(Sum inner, const Rational& modulus) {
  if (modulus <= 0) return modulus == 0 ? Sum() : remainder(inner.times(-1), -modulus).times(-1);
  for (const auto& [part, factor] : Sum(inner).parts) {
    if (exprs_.op(part) == Op::kModulo && (factor * exprs_.value(exprs_.operands(part)[1]) / modulus).is_whole())
      return remainder(inner.add({{{part, 1}}}, -factor).add(sum(exprs_.operands(part)[0]), factor), modulus);
    if (exprs_.range(part).whole) inner.add({{{part, 1}}}, -modulus * (factor / modulus).floor());
  }
  inner.constant = computed(Op::kModulo, inner.constant, modulus);
  const Expr rest = exprs_.make(Op::kModulo, {expr_of(exprs_, inner), exprs_.constant(modulus)});
  return exprs_.is_constant(rest) ? Sum{{}, exprs_.value(rest)} : Sum{{{rest, 1}}};
}

Sum LocalView::sum(Expr number) {
  if (const auto known = sums_.find(number); known != sums_.end()) return known->second;
  const Expr linear = by_cases(exprs_, number);
  const std::vector<Expr>& parts = exprs_.operands(linear);
  Sum made;
  switch (exprs_.op(linear)) {
    case Op::kVariable: made = {{{linear, 1}}}; break;
    case Op::kAdd:
      for (const Expr part : parts) made.add(sum(part), 1);
      break;
    case Op::kTimes: made = sum(parts[1]).times(exprs_.value(parts[0])); break;
    case Op::kFloor: made = sum(parts[0]).add(remainder(sum(parts[0]), 1), -1); break;
    case Op::kModulo: made = remainder(sum(parts[0]), exprs_.value(parts[1])); break;
    case Op::kSelect:
      justify(exprs_.equal(parts[0], exprs_.constant(at_(parts[0]))));
      made = sum(at_.entry(linear));
      break;
    default: justify(linear); made.constant = at_(linear);
  }
  return sums_[number] = made;
}

Cube cube_at(Exprs& exprs, Expr condition, const Assignment& point) {
  LocalView view(exprs, point);
  view.justify(condition);
  return view.cube();
}

Cube tightest(Exprs& exprs, const Cube& cube, const Assignment& point) {
  LocalView view(exprs, point);
  // By the direction that is bounded from above: how far the point is from the bound, whether it may lie on it, and the
  // bound.
  std::map<std::map<Expr, Rational>, std::tuple<Rational, bool, Expr>> bounds;
  Cube kept;
  for (const Expr literal : cube) {
    const bool strict = exprs.op(literal) == Op::kNot;
    const Expr atom = strict ? exprs.operands(literal)[0] : literal;
    if (exprs.op(atom) != Op::kAtMost && (!strict || exprs.op(atom) != Op::kEqual)) {
      kept.push_back(literal);
      continue;
    }
    const Expr gap = exprs.minus(exprs.operands(atom)[0], exprs.operands(atom)[1]);
    const Sum below_zero = view.sum(gap).times(view.value(gap) > 0 ? -1 : 1);
    const std::tuple bound(view.value(gap).magnitude(), !strict,
                           compared(exprs, below_zero, strict ? Relation::kLess : Relation::kAtMost));
    auto& best = bounds.try_emplace(below_zero.parts, bound).first->second;
    best = std::min(best, bound);
  }
  for (const auto& entry : bounds) kept.push_back(std::get<2>(entry.second));
  return kept;
}

std::vector<Expr> parts_of(const Exprs& exprs, Op op, Expr expr) {
  return exprs.op(expr) == op ? exprs.operands(expr) : std::vector{expr};
}

std::vector<Expr> comparisons_in(const Exprs& exprs, Expr condition) {
  std::vector<Expr> found;
  std::set<Expr> seen;
  for (std::vector<Expr> todo = {condition}; !todo.empty();) {
    const Expr expr = todo.back();
    todo.pop_back();
    if (!seen.insert(expr).second) continue;
    if (exprs.op(expr) == Op::kEqual || exprs.op(expr) == Op::kAtMost) found.push_back(expr);
    todo = joined(std::move(todo), exprs.operands(expr));
  }
  return found;
}

}  // namespace synth
