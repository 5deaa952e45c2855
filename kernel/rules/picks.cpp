#include "kernel/rules/picks.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "kernel/rules/multiset.hpp"

namespace synth {
namespace {

class Loosener {
 public:
  Loosener(Exprs& exprs, int first) : exprs_(exprs), first_(first) {}

  /// A bound on the expression from above, or else from below. `kNoExpr` where none is known.
  Expr bound(Expr expr, bool above) {
    if (exprs_.newest(expr) < first_) return expr;
    if (const auto known = bounds_.find({expr, above}); known != bounds_.end()) return known->second;
    const Expr exact = from_operands(expr, above);
    const std::optional<Rational> limit = above ? exprs_.range(expr).high : exprs_.range(expr).low;
    return bounds_[{expr, above}] = exact == kNoExpr && limit ? exprs_.constant(*limit) : exact;
  }

 private:
  /// These operations grow with each operand, but for a negation's and the left side of a comparison.
  Expr from_operands(Expr expr, bool above) {
    const Op op = exprs_.op(expr);
    std::vector<Expr> parts = exprs_.operands(expr);
    if (op == Op::kEqual) return bound(exprs_.between(parts[1], parts[0], parts[1]), above);
    if (op != Op::kNot && op != Op::kAnd && op != Op::kOr && op != Op::kAdd && op != Op::kAtMost) return kNoExpr;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const bool shrinks_with_it = op == Op::kNot || (op == Op::kAtMost && i == 0);
      parts[i] = bound(parts[i], above != shrinks_with_it);
    }
    return std::ranges::count(parts, kNoExpr) == 0 ? exprs_.make(op, parts) : kNoExpr;
  }

  Exprs& exprs_;
  int first_;
  std::map<std::pair<Expr, bool>, Expr> bounds_;
};

}  // namespace

std::optional<Values> choices_of(Exprs& exprs, const Pick& pick, Substitution& known) {
  const Range own = exprs.variable(pick.variable).range;
  Values values;
  if (const Expr among = known(pick.among); among != kNoExpr && exprs.is_constant(among)) {
    values = members_of(exprs.value(among));
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
  }
  Range range = exprs.wholes_between(known(pick.low), known(pick.high));
  range = {std::max(range.low, own.low), range.high, own.whole};
  if (own.high && (!range.high || range.high > own.high)) range.high = own.high;
  const auto size = range.size(kMostChoices);
  for (int i = 0; i < size.value_or(0); ++i) values.push_back(*range.low + i);
  return size ? std::optional(std::move(values)) : std::nullopt;
}

Expr loosened(Exprs& exprs, Expr condition, int first) { return Loosener(exprs, first).bound(condition, true); }

}  // namespace synth
