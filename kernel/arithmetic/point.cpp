#include "kernel/arithmetic/point.hpp"

#include <algorithm>

#include "base/errors.hpp"

namespace synth {
namespace {

constexpr Count kMostCasesOfOperand = 256;

/// The operation as a selection by the value of one operand. `kNoExpr` where that has too many.
Expr on_each_value(Exprs& exprs, Op op, std::vector<Expr> operands, std::size_t which) {
  const Range few = exprs.range(operands[which]);
  if (!few.size(kMostCasesOfOperand)) return kNoExpr;
  std::vector<Expr> cases = {exprs.plus(operands[which], exprs.constant(-*few.low))};
  for (Rational value = *few.low; value <= *few.high; value = value + 1) {
    operands[which] = exprs.constant(value);
    cases.push_back(exprs.make(op, operands));
  }
  return exprs.make(Op::kSelect, std::move(cases));
}

}  // namespace

const Rational& At::operator()(Expr expr) {
  if (exprs_.is_constant(expr)) return exprs_.value(expr);
  if (const auto found = known_.find(expr); found != known_.end()) return found->second;
  Rational value = compute(expr);
  return known_[expr] = std::move(value);
}

Expr At::entry(Expr selection) {
  const std::vector<Expr>& operands = exprs_.operands(selection);
  const Count at = (*this)(operands[0]).count().value_or(0);
  return operands[at >= 0 && at + 1 < std::ssize(operands) ? at + 1 : 1];
}

Rational At::compute(Expr expr) {
  const std::vector<Expr>& parts = exprs_.operands(expr);
  const auto part_holds = [&](Expr part) { return holds(part); };
  Rational total;
  switch (const Op op = exprs_.op(expr)) {
    case Op::kVariable:
      if (const auto found = values_.find(exprs_.newest(expr)); found != values_.end()) return found->second;
      return std::min(std::max(total, exprs_.range(expr).low.value_or(0)),
                      exprs_.range(expr).high.value_or(std::max(total, exprs_.range(expr).low.value_or(0))));
    case Op::kNot: return holds(parts[0]) ? 0 : 1;
    case Op::kAnd: return std::ranges::all_of(parts, part_holds) ? 1 : 0;
    case Op::kOr: return std::ranges::any_of(parts, part_holds) ? 1 : 0;
    case Op::kEqual: return (*this)(parts[0]) == (*this)(parts[1]) ? 1 : 0;
    case Op::kAtMost: return (*this)(parts[0]) <= (*this)(parts[1]) ? 1 : 0;
    case Op::kSelect: return (*this)(entry(expr));
    case Op::kAdd:
      for (const Expr part : parts) total = total + (*this)(part);
      return total;
    default:
      invariant(op != Op::kSum, "linear rules have no open sum");
      return computed(op, (*this)(parts[0]), (*this)(parts.back()));
  }
}

Expr in_range(Exprs& exprs, int variable, Expr value) {
  const Range range = exprs.variable(variable).range;
  return exprs.all({range.whole ? exprs.is_whole(value) : kOne,
                    range.low ? exprs.at_most(exprs.constant(*range.low), value) : kOne,
                    range.high ? exprs.at_most(value, exprs.constant(*range.high)) : kOne});
}

Expr by_cases(Exprs& exprs, Expr expr) {
  const Op op = exprs.op(expr);
  if (op != Op::kTimes && op != Op::kDivide && op != Op::kModulo && op < Op::kSum) return expr;
  if (op == Op::kSum || op == Op::kEntry) return kNoExpr;
  std::vector<Expr> operands = exprs.operands(expr);
  if (is_function(op)) {
    const auto open = std::ranges::find_if(operands, [&](Expr one) { return !exprs.is_constant(one); });
    return on_each_value(exprs, op, operands, open - operands.begin());
  }
  if (exprs.is_constant(operands[op == Op::kTimes ? 0 : 1])) return expr;
  if (op == Op::kTimes && !exprs.range(operands[1]).size(kMostCasesOfOperand)) std::swap(operands[0], operands[1]);
  return on_each_value(exprs, op, operands, 1);
}

}  // namespace synth
