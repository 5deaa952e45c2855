#include "encode/lowering.hpp"

#include <map>
#include <set>

#include "base/budget.hpp"
#include "kernel/arithmetic/point.hpp"

namespace synth {
namespace {

/// Whether a sum adds only truth values, and perhaps a constant.
bool is_count(const Exprs& exprs, Expr sum) {
  return std::ranges::all_of(exprs.operands(sum),
                             [&](Expr part) { return exprs.is_constant(part) || exprs.range(part).is_truth(); });
}

}  // namespace

void Lowering::spend(std::size_t work) {
  constexpr std::size_t kMostWork = 4'000'000;
  work_ += work;
  if (work_ > kMostWork) throw TooManyValues();
}

Lowering::Spread& Lowering::spread(Expr expr) {
  if (const auto known = spreads_.find(expr); known != spreads_.end()) return known->second;
  // With very few values, the general way gives atoms too.
  constexpr std::size_t kFewValues = 3;
  const std::vector<Expr>& operands = exprs_.operands(expr);
  if (!operands.empty() && exprs_.newest(expr) >= 0 &&
      exprs_.variable(exprs_.newest(expr)).values.size() > kFewValues && sole_variable(expr) >= 0)
    return spreads_[expr] = tabulated(expr, sole_variable(expr));
  Spread made;
  switch (const Op op = exprs_.op(expr)) {
    case Op::kConstant: made = {{exprs_.value(expr)}, {kTrueGate}}; break;
    case Op::kVariable: {
      const int variable = exprs_.newest(expr);
      invariant(layout_.holds(variable), "only narrow variables are lowered");
      made.values = exprs_.variable(variable).values;
      for (std::size_t i = 0; i < made.values.size(); ++i)
        made.exactly.push_back(gates_.atom(variable, layout_[variable], layout_[variable].fact(i)));
      break;
    }
    case Op::kSelect: made = spread_selection(expr); break;
    case Op::kAdd: made = spread_sum(expr); break;
    case Op::kTimes:
    case Op::kDivide:
    case Op::kModulo: made = spread_pairs(op, operands[0], operands[1]); break;
    case Op::kFloor: made = spread_pairs(op, operands[0], kOne); break;
    case Op::kEntry:
    case Op::kSum: throw TooManyValues();
    default: {
      if (is_function(op)) {
        made = spread_pairs(op, operands[0], operands.back());
        break;
      }
      const Gate gate = condition(expr);
      made = {{0, 1}, {-gate, gate}};
    }
  }
  made.exactly.resize(made.values.size());
  made.at_least.resize(made.values.size());
  return spreads_[expr] = std::move(made);
}

int Lowering::sole_variable(Expr expr) {
  constexpr int kSeveral = -2;
  const int newest = exprs_.newest(expr);
  if (exprs_.operands(expr).empty()) return newest;
  if (const auto known = sole_variables_.find(expr); known != sole_variables_.end()) return known->second;
  const auto fits = [&](Expr part) { return exprs_.newest(part) < 0 || sole_variable(part) == newest; };
  const bool is_sole = exprs_.op(expr) != Op::kSum && std::ranges::all_of(exprs_.operands(expr), fits);
  return sole_variables_[expr] = is_sole ? newest : kSeveral;
}

/// Each of its conditions is then one atom.
Lowering::Spread Lowering::tabulated(Expr expr, int variable) {
  const Slot& slot = layout_[variable];
  std::map<Rational, Word> facts;
  for (std::size_t i = 0; const Rational& value : exprs_.variable(variable).values)
    facts[At(exprs_, {{variable, value}})(expr)] |= slot.fact(i++);
  Spread made;
  for (Word from_here = slot.field; const auto& [value, own] : facts) {
    made.values.push_back(value);
    made.exactly.push_back(gates_.atom(variable, slot, own));
    made.at_least.push_back(gates_.atom(variable, slot, from_here));
    from_here &= ~own;
  }
  return made;
}

Lowering::Spread Lowering::spread_selection(Expr expr) {
  const std::vector<Expr>& operands = exprs_.operands(expr);
  std::map<Expr, std::vector<Gate>> taken;
  for (const Rational& index : values(operands[0])) {
    const Count at = index.count().value_or(0);
    taken[operands[at >= 0 && at + 1 < std::ssize(operands) ? at + 1 : 1]].push_back(is(operands[0], index));
  }
  Spread made;
  std::set<Rational> all;
  for (const auto& [entry, ways] : taken) {
    const Gate when = gates_.any(ways);
    if (when == kFalseGate) continue;
    made.parts.emplace_back(when, entry);
    all.insert(values(entry).begin(), values(entry).end());
  }
  made.values = {all.begin(), all.end()};
  return made;
}

std::pair<Expr, Expr> Lowering::halves(Expr sum) {
  std::vector<Expr> parts = exprs_.operands(sum);
  auto middle =
      std::stable_partition(parts.begin(), parts.end(), [&](Expr part) { return exprs_.range(part).is_truth(); });
  if (middle == parts.begin()) middle += std::ssize(parts) / 2;
  return {exprs_.make(Op::kAdd, {parts.begin(), middle}), exprs_.make(Op::kAdd, {middle, parts.end()})};
}

Lowering::Spread Lowering::spread_sum(Expr expr) {
  if (!is_count(exprs_, expr)) {
    const auto [left, right] = halves(expr);
    return spread_pairs(Op::kAdd, left, right);
  }
  Spread made;
  Rational least;
  for (const Expr part : exprs_.operands(expr)) {
    if (exprs_.is_constant(part)) {
      least = least + exprs_.value(part);
    } else {
      made.parts.emplace_back(truth(part), kNoExpr);
    }
  }
  for (int i = 0; i <= std::ssize(made.parts); ++i) made.values.push_back(least + i);
  return made;
}

Lowering::Spread Lowering::spread_pairs(Op op, Expr left, Expr right) {
  spend(values(left).size() * values(right).size());
  std::map<Rational, std::vector<Gate>> ways;
  for (const Rational& a : values(left)) {
    for (const Rational& b : values(right)) {
      if (const Gate both = gates_.all({is(left, a), is(right, b)}); both != kFalseGate)
        ways[computed(op, a, b)].push_back(both);
    }
  }
  Spread made;
  for (auto& [value, list] : ways) {
    made.values.push_back(value);
    made.exactly.push_back(gates_.any(std::move(list)));
  }
  return made;
}

Gate Lowering::condition(Expr expr) {
  const Op op = exprs_.op(expr);
  const std::vector<Expr>& operands = exprs_.operands(expr);
  if (op == Op::kNot) return -truth(operands[0]);
  std::vector<Gate> parts;
  if (op == Op::kAnd || op == Op::kOr) {
    for (const Expr operand : operands) parts.push_back(truth(operand));
    return op == Op::kAnd ? gates_.all(std::move(parts)) : gates_.any(std::move(parts));
  }
  if (op == Op::kEqual) {
    for (const Rational& value : values(operands[1]))
      parts.push_back(gates_.all({is(operands[0], value), is(operands[1], value)}));
    return gates_.any(std::move(parts));
  }
  const std::vector<Rational>& left = values(operands[0]);
  const std::vector<Rational>& right = values(operands[1]);
  for (std::size_t i = 0; i < right.size(); ++i) {
    const std::size_t above = std::ranges::upper_bound(left, right[i]) - left.begin();
    parts.push_back(gates_.all({from(operands[1], i), -from(operands[0], above)}));
    if (above == left.size()) break;
  }
  return gates_.any(std::move(parts));
}

Gate Lowering::is(Expr expr, const Rational& value) {
  Spread& known = spread(expr);
  const std::size_t index = std::ranges::lower_bound(known.values, value) - known.values.begin();
  if (index == known.values.size() || known.values[index] != value) return kFalseGate;
  if (known.exactly[index] != 0) return known.exactly[index];
  if (exprs_.op(expr) == Op::kAdd)
    return known.exactly[index] = gates_.all({from(expr, index), -from(expr, index + 1)});
  std::vector<Gate> ways;
  for (const auto& [when, entry] : known.parts) ways.push_back(gates_.all({when, is(entry, value)}));
  return known.exactly[index] = gates_.any(std::move(ways));
}

Gate Lowering::at_least(Expr expr, const Rational& value) {
  return from(expr, std::ranges::lower_bound(values(expr), value) - values(expr).begin());
}

Gate Lowering::from(Expr expr, std::size_t index) {
  Spread& known = spread(expr);
  if (index == 0 || index == known.values.size()) return index == 0 ? kTrueGate : kFalseGate;
  if (known.at_least[index] != 0) return known.at_least[index];
  const Rational& value = known.values[index];
  std::vector<Gate> ways;
  Count least = 1;
  if (exprs_.op(expr) == Op::kSelect) {
    for (const auto& [when, entry] : known.parts) ways.push_back(gates_.all({when, at_least(entry, value)}));
  } else if (!known.parts.empty()) {
    for (const auto& part : known.parts) ways.push_back(part.first);
    least = static_cast<Count>(index);
  } else if (exprs_.op(expr) == Op::kAdd) {
    const auto [left, right] = halves(expr);
    for (const Rational& part : values(left))
      ways.push_back(gates_.all({at_least(left, part), at_least(right, value - part)}));
    spend(ways.size());
  } else {
    ways = {known.exactly.begin() + static_cast<std::ptrdiff_t>(index), known.exactly.end()};
    spend(ways.size());
  }
  return known.at_least[index] = gates_.at_least(std::move(ways), least);
}

Expr in_digits(Exprs& exprs, const Range& range, std::vector<int>& digits) {
  constexpr Count kMostListed = 1 << 18;
  const auto size = range.size(kMostListed);
  if (!size) throw TooManyValues();
  if (*size <= 1) return exprs.constant(*range.low);
  const bool narrow = *size <= kMostNarrowValues;
  const Range lowest = narrow ? range : Range{range.low, *range.low + (kMostNarrowValues - 1)};
  const Expr digit = exprs.read(digits.emplace_back(exprs.add_variable(Variable::over("digit", lowest))));
  if (narrow) return digit;
  const Expr rest = in_digits(exprs, {0, Rational::of((*size - 1) / kMostNarrowValues)}, digits);
  return exprs.plus(digit, exprs.times(exprs.constant(kMostNarrowValues), rest));
}

}  // namespace synth
