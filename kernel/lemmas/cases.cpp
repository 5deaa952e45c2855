#include "kernel/lemmas/cases.hpp"

#include "base/poll.hpp"
#include "kernel/proofs/require.hpp"

namespace synth {

Condition Cases::is(Expr expr, bool truth) {
  if (exprs_.is_constant(expr)) return (expr != kZero) == truth ? Condition::kAlways : Condition::kNever;
  if (const auto known = truths_.find({expr, truth}); known != truths_.end()) return known->second;
  const Op op = exprs_.op(expr);
  Condition made{};
  if (op == Op::kNot) {
    made = is(exprs_.operands(expr)[0], !truth);
  } else if (op == Op::kAnd || op == Op::kOr) {
    std::vector<Condition> parts;
    for (const Expr part : exprs_.operands(expr)) parts.push_back(is(part, truth));
    made = (op == Op::kAnd) == truth ? conditions_.all(parts) : conditions_.any(parts);
  } else if (op == Op::kEqual || op == Op::kAtMost) {
    made = comparison(expr, truth);
  } else {
    made = truth ? differs(expr, 0) : equals(expr, 0);
  }
  return truths_[{expr, truth}] = made;
}

/// By the cases of one side, which is not a tally if that can be helped.
Condition Cases::comparison(Expr expr, bool truth) {
  const bool swapped = exprs_.is_constant(exprs_.operands(expr)[0]) || tally(exprs_.operands(expr)[1]);
  const Expr left = exprs_.operands(expr)[swapped ? 1 : 0];
  const Expr right = exprs_.operands(expr)[swapped ? 0 : 1];
  const bool unequal = exprs_.op(expr) == Op::kEqual && !truth;
  Sides sides{.at = true};
  if (exprs_.op(expr) == Op::kAtMost) sides = {.below = truth != swapped, .at = truth, .above = truth == swapped};
  std::vector<Condition> parts;
  for (const auto& [value, when] : cases(right)) {
    parts.push_back(unequal ? conditions_.any({differs(right, value), differs(left, value)})
                            : conditions_.all({when, compares(left, value, sides)}));
  }
  return unequal ? conditions_.all(parts) : conditions_.any(parts);
}

Condition Cases::compares(Expr expr, const Rational& value, Sides sides) {
  if (const auto& sum = tally(expr)) return compares(*sum, value, sides);
  std::vector<Condition> ways;
  for (const auto& [own, when] : cases(expr)) {
    if (own == value ? sides.at : (own < value ? sides.below : sides.above)) ways.push_back(when);
  }
  return ways.size() == 1 ? ways[0] : conditions_.any(ways);
}

Condition Cases::compares(const Tally& sum, const Rational& value, Sides sides) {
  // Past the ends of the tally, all values compare alike.
  const Rational units = std::clamp<Rational>((value - sum.least) / sum.unit, -1, Rational::of(sum.total + 1));
  const Count down = units.floor().count().value();
  const Count up = units.is_whole() ? down : down + 1;
  const auto from = [&](Count least) { return conditions_.at_least(sum.gains, least); };
  const auto up_to = [&](Count most) { return conditions_.at_least(sum.losses, sum.total - most); };
  if (sides.at)
    return conditions_.all(
        {sides.below ? Condition::kAlways : from(up), sides.above ? Condition::kAlways : up_to(down)});
  return conditions_.any(
      {sides.below ? up_to(up - 1) : Condition::kNever, sides.above ? from(down + 1) : Condition::kNever});
}

/// Nothing unless it is a sum of several terms, and their steps are not too far apart in size to be counted.
const std::optional<Cases::Tally>& Cases::tally(Expr expr) {
  const auto [entry, fresh] = tallies_.try_emplace(expr);
  std::optional<Tally>& known = entry->second;
  const std::vector<Expr>& terms = exprs_.operands(expr);
  const auto varies = [&](Expr term) { return !exprs_.is_constant(term); };
  if (!fresh || exprs_.op(expr) != Op::kAdd || std::ranges::count_if(terms, varies) < 2) return known;
  Tally sum;
  std::vector<Rational> steps;
  for (const Expr term : terms) {
    Rational before = cases(term).begin()->first;
    sum.least = sum.least + before;
    for (const auto& [value, when] : cases(term)) {
      if (value == before) continue;
      sum.unit = gcd(sum.unit, steps.emplace_back(value - std::exchange(before, value)));
      sum.gains.emplace_back(compares(term, value, {.at = true, .above = true}), 0);
      sum.losses.emplace_back(compares(term, value, {.below = true}), 0);
    }
  }
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (steps[i] / sum.unit > Rational::of(kMostCount)) return known;
    sum.total += sum.gains[i].second = sum.losses[i].second = (steps[i] / sum.unit).count().value();
  }
  return steps.empty() ? known : known = std::move(sum);
}

const Cases::ByValue& Cases::cases(Expr expr) {
  if (const auto known = cases_.find(expr); known != cases_.end()) return known->second;
  const std::vector<Expr>& operands = exprs_.operands(expr);
  ByValue made;
  switch (const Op op = exprs_.op(expr)) {
    case Op::kConstant: made = {{exprs_.value(expr), Condition::kAlways}}; break;
    case Op::kVariable: {
      require(variables_.contains(exprs_.newest(expr)), "the rules read a variable that has no value");
      const ListedVariable& variable = variables_.at(exprs_.newest(expr));
      for (std::size_t i = 0; i < variable.values.size(); ++i)
        made[variable.values[i]] = conditions_.atom(variable.field, Word{1} << (variable.fact(i) % kWordBits));
      break;
    }
    case Op::kSelect: made = cases_of_selection(operands); break;
    case Op::kAdd: made = cases_of_sum(expr); break;
    case Op::kTimes:
    case Op::kDivide:
    case Op::kModulo: made = combined(op, cases(operands[0]), cases(operands[1])); break;
    case Op::kFloor: made = combined(op, cases(operands[0]), cases(kOne)); break;
    case Op::kEntry: throw Refusal("lemmas cannot be about an array of open size");
    case Op::kSum: made = cases(written_out(expr)); break;
    default:
      made = is_function(op) ? combined(op, cases(operands[0]), cases(operands.back()))
                             : ByValue{{0, is(expr, false)}, {1, is(expr, true)}};
  }
  return cases_[expr] = std::move(made);
}

/// Over all the indices that its ends can allow, each term counting only between the ends.
Expr Cases::written_out(Expr open_sum) {
  const std::vector<Expr>& parts = exprs_.operands(open_sum);
  const Expr term = exprs_.choice(exprs_.between(parts[1], parts[0], parts[2]), parts[3], kZero);
  const Expr sum = exprs_.make(
      Op::kSum, {parts[0], exprs_.constant(ends(parts[1]).first), exprs_.constant(ends(parts[2]).second), term});
  const bool is_open = exprs_.op(sum) == Op::kSum && exprs_.operands(sum)[0] == parts[0];
  require(!is_open, "a quantifier's range is too long to write out");
  return sum;
}

Cases::ByValue Cases::cases_of_selection(const std::vector<Expr>& operands) {
  std::map<Rational, std::vector<Condition>> ways;
  for (const auto& [index, taken] : cases(operands[0])) {
    if (taken == Condition::kNever) continue;
    for (const auto& [value, when] : cases(selected(operands, index)))
      ways[value].push_back(conditions_.all({taken, when}));
  }
  return merged(ways);
}

Cases::ByValue Cases::cases_of_sum(Expr expr) {
  const std::optional<Tally>& sum = tally(expr);
  ByValue made = {{0, Condition::kAlways}};
  for (const Expr term : exprs_.operands(expr)) {
    ByValue values = cases(term);
    // Of a tally, only the values are worked out in this way.
    for (auto& entry : values) entry.second = sum ? Condition::kAlways : entry.second;
    made = combined(Op::kAdd, made, values);
  }
  for (auto& [value, when] : made) when = sum ? equals(expr, value) : when;
  return made;
}

Cases::ByValue Cases::combined(Op op, const ByValue& left, const ByValue& right) {
  std::map<Rational, std::vector<Condition>> ways;
  for (const auto& [a, when_a] : left) {
    poll();
    for (const auto& [b, when_b] : right) ways[computed(op, a, b)].push_back(conditions_.all({when_a, when_b}));
  }
  return merged(ways);
}

/// The values that cannot be taken are left out. Every state gives some value, so one always stays.
Cases::ByValue Cases::merged(const std::map<Rational, std::vector<Condition>>& ways) {
  ByValue made;
  for (const auto& [value, list] : ways) {
    if (const Condition when = conditions_.any(list); when != Condition::kNever) made[value] = when;
  }
  invariant(!made.empty(), "an expression has a value");
  return made;
}

}  // namespace synth
