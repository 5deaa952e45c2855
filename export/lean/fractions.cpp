#include "export/lean/fractions.hpp"

#include <map>
#include <utility>
#include <vector>

namespace synth {
namespace {

class FractionClearing {
 public:
  explicit FractionClearing(Exprs& exprs) : exprs_(exprs) {}

  Expr cleared(Expr expr) {
    if (expr == kNoExpr || exprs_.operands(expr).empty()) return expr;
    if (const auto found = images_.find(expr); found != images_.end()) return found->second;
    const Expr image = rebuilt(expr);
    return images_[expr] = image;
  }

 private:
  Expr rebuilt(Expr expr) {
    std::vector<Expr> parts = exprs_.operands(expr);
    for (Expr& part : parts) part = cleared(part);
    const Op op = exprs_.op(expr);
    const bool is_homogeneous = op == Op::kEqual || op == Op::kAtMost || op == Op::kFloor || op == Op::kModulo;
    const Rational times = is_homogeneous ? 1 / unit_of(parts) : Rational(1);
    if (times == 1) return exprs_.make(op, std::move(parts));
    for (Expr& part : parts) part = scaled(part, times);
    if (op == Op::kFloor) return exprs_.make(op, {exprs_.times(exprs_.constant(1 / times), parts[0])});
    const Expr whole = exprs_.make(op, std::move(parts));
    return op == Op::kModulo ? exprs_.times(exprs_.constant(1 / times), whole) : whole;
  }

  /// The term as a constant times another, or else as itself times 1.
  [[nodiscard]] std::pair<Rational, Expr> factored(Expr term) const {
    const std::vector<Expr>& parts = exprs_.operands(term);
    if (exprs_.is_constant(term)) return {exprs_.value(term), kOne};
    if (exprs_.op(term) == Op::kTimes && exprs_.is_constant(parts[0])) return {exprs_.value(parts[0]), parts[1]};
    if (exprs_.op(term) == Op::kDivide && exprs_.is_constant(parts[1]))
      return {computed(Op::kDivide, 1, exprs_.value(parts[1])), parts[0]};
    return {1, term};
  }

  /// A part of 1 of which each piece of the terms is a whole multiple.
  [[nodiscard]] Rational unit_of(const std::vector<Expr>& terms) const {
    Rational unit = 1;
    for (const Expr term : terms) {
      const auto [factor, rest] = factored(term);
      if (rest != term) {
        unit = gcd(unit, factor * unit_of({rest}));
      } else if (exprs_.op(term) == Op::kAdd || exprs_.op(term) == Op::kSelect) {
        unit = gcd(unit, unit_of(exprs_.operands(term)));
      }
    }
    return unit;
  }

  Expr scaled(Expr term, const Rational& times) {
    if (const auto [factor, rest] = factored(term); rest != term) return scaled(rest, times * factor);
    const Op op = exprs_.op(term);
    if (op != Op::kAdd && op != Op::kSelect) return exprs_.times(exprs_.constant(times), term);
    std::vector<Expr> parts = exprs_.operands(term);
    for (std::size_t i = op == Op::kSelect ? 1 : 0; i < parts.size(); ++i) parts[i] = scaled(parts[i], times);
    return exprs_.make(op, std::move(parts));
  }

  Exprs& exprs_;
  std::map<Expr, Expr> images_;
};

}  // namespace

void clear_fractions(Rules& rules) {
  FractionClearing clearing(rules.exprs);
  const auto clear = [&](auto&... exprs) { ((exprs = clearing.cleared(exprs)), ...); };
  clear(rules.assumption);
  for (Place& place : rules.places) {
    clear(place.legal, place.faulty);
    for (Pick& pick : place.picks) clear(pick.low, pick.high);
    for (Exit& ending : place.endings) clear(ending.when);
    for (Exit& exit : place.exits) {
      clear(exit.when);
      for (auto& update : exit.updates) clear(update.second);
    }
  }
}

}  // namespace synth
