// Interval arithmetic, for the range of each expression.
#include <algorithm>

#include "kernel/rules/expr.hpp"
#include "kernel/rules/functions.hpp"

namespace synth {
namespace {

using Limit = std::optional<Rational>;

Limit sum_of(const Limit& a, const Limit& b) { return a && b ? Limit(*a + *b) : std::nullopt; }

Range scaled(const Range& a, const Rational& factor) {
  const auto times = [&](const Limit& limit) { return limit ? Limit(*limit * factor) : std::nullopt; };
  if (factor == 0) return {0, 0};
  return {times(factor > 0 ? a.low : a.high), times(factor > 0 ? a.high : a.low)};
}

Range product(const Range& a, const Range& b) {
  Range range;
  if (b.low && b.high) {
    range = hull(scaled(a, *b.low), scaled(a, *b.high));
  } else if (a.low && a.high) {
    range = hull(scaled(b, *a.low), scaled(b, *a.high));
  } else if (a.low >= Rational(0) && b.low >= Rational(0)) {
    range.low = *a.low * *b.low;
  }
  range.whole = a.whole && b.whole;
  return range;
}

Range reciprocal(const Range& a) {
  if (a.low > Rational(0)) return {a.high ? 1 / *a.high : 0, 1 / *a.low, false};
  if (a.high && *a.high < 0) return {1 / *a.high, a.low ? 1 / *a.low : 0, false};
  return a.whole ? Range{-1, 1, false} : Range{{}, {}, false};
}

Range remainder(const Range& a, const Range& b) {
  const int step = a.whole && b.whole ? 1 : 0;
  return {b.low ? Limit(std::min<Rational>(0, *b.low + step)) : std::nullopt,
          b.high ? Limit(std::max<Rational>(0, *b.high - step)) : std::nullopt, step == 1};
}

Limit greatest_size(const Range& a) {
  return a.low && a.high ? Limit(std::max(a.low->magnitude(), a.high->magnitude()).floor()) : std::nullopt;
}

/// The greatest number that has no more bits.
Limit all_ones_over(const Limit& a) { return a ? Limit(raised(2, Rational::of(a->floor().bits())) - 1) : std::nullopt; }

Range power_range(const Range& base, const Range& exponent) {
  constexpr int kMostExponent = 64;
  Range range{base.low >= Rational(0) ? Limit(0) : std::nullopt, {}, base.whole};
  const Limit size = base.whole ? greatest_size(base) : std::nullopt;
  if (!size || size->bits() > kMostExponent || !exponent.high || *exponent.high > kMostExponent) return range;
  range.high = raised(std::max<Rational>(1, *size), std::max<Rational>(0, exponent.high->floor()));
  if (!range.low) range.low = -*range.high;
  return range;
}

}  // namespace

Range hull(const Range& a, const Range& b) {
  return {a.low && b.low ? std::min(a.low, b.low) : std::nullopt,
          a.high && b.high ? std::max(a.high, b.high) : std::nullopt, a.whole && b.whole};
}

std::optional<Count> Range::size(Count most) const {
  if (!whole || !low || !high || *high - *low >= Rational::of(most)) return std::nullopt;
  return *high < *low ? 0 : (*high - *low).count().value() + 1;
}

Range Exprs::wholes_between(Expr low, Expr high) const {
  const Limit& least = range(low).low;
  const Limit& most = range(high).high;
  return {least ? Limit(-(-*least).floor()) : std::nullopt, most ? Limit(most->floor()) : std::nullopt};
}

std::string Range::text() const {
  return (whole ? "" : "real ") + (low ? low->text() : "") + ".." + (high ? high->text() : "");
}

Range range_of(const Exprs& exprs, Op op, std::span<const Expr> operands) {
  const auto of = [&](std::size_t index) -> const Range& { return exprs.range(operands[index]); };
  const auto floor = [](const Limit& limit) { return limit ? Limit(limit->floor()) : std::nullopt; };
  Range range = of(op == Op::kSelect ? 1 : 0);
  switch (op) {
    case Op::kSelect:
      for (std::size_t i = 2; i < operands.size(); ++i) range = hull(range, of(i));
      return range;
    case Op::kAdd:
      for (std::size_t i = 1; i < operands.size(); ++i)
        range = {sum_of(range.low, of(i).low), sum_of(range.high, of(i).high), range.whole && of(i).whole};
      return range;
    case Op::kTimes: return product(range, of(1));
    case Op::kDivide: return product(range, reciprocal(of(1)));
    case Op::kFloor: return {floor(range.low), floor(range.high)};
    case Op::kModulo: return remainder(range, of(1));
    case Op::kSum: return {of(3).low >= Rational(0) ? Limit(0) : std::nullopt, {}, of(3).whole};
    case Op::kEntry: return range;
    case Op::kPower: return power_range(range, of(1));
    case Op::kGcd: return {0, greatest_size(hull(range, of(1)))};
    case Op::kXor: return {0, all_ones_over(hull(range, of(1)).high)};
    case Op::kMember: return {{}, {}, false};
    case Op::kMerge:
    case Op::kRemove:
    case Op::kInterval:
    case Op::kWith:
    case Op::kWithout:
    case Op::kCopies:
    case Op::kLength: return {0, {}};
    default: return {0, 1};
  }
}

}  // namespace synth
