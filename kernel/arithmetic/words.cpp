#include "kernel/arithmetic/words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "kernel/arithmetic/smt_terms.hpp"
#include "kernel/arithmetic/sums.hpp"

namespace synth {
namespace {

/// As far as it is a sum: the other operations stay whole.
Sum spread_out(const Exprs& exprs, Expr number) {
  const std::vector<Expr>& parts = exprs.operands(number);
  if (exprs.is_constant(number)) return {{}, exprs.value(number)};
  if (exprs.op(number) == Op::kTimes && exprs.is_constant(parts[0]))
    return spread_out(exprs, parts[1]).times(exprs.value(parts[0]));
  if (exprs.op(number) != Op::kAdd) return {{{number, 1}}};
  Sum total;
  for (const Expr part : parts) total.add(spread_out(exprs, part), 1);
  return total;
}

std::string bracketed_number(Exprs& exprs, Expr number) {
  const std::string text = number_words(exprs, number);
  return exprs.op(number) == Op::kAdd || exprs.op(number) == Op::kModulo ? "(" + text + ")" : text;
}

std::string function_words(Exprs& exprs, Op op, const std::vector<Expr>& operands) {
  static const std::map<Op, std::string> names = {{Op::kGcd, "gcd"},
                                                  {Op::kXor, "xor"},
                                                  {Op::kIsPower, "power"},
                                                  {Op::kIsPrime, "prime"},
                                                  {Op::kIsFibonacci, "fibonacci"},
                                                  {Op::kWith, "with"},
                                                  {Op::kWithout, "without"},
                                                  {Op::kCopies, "copies"},
                                                  {Op::kMember, "member"},
                                                  {Op::kLength, "len"},
                                                  {Op::kMerge, "merged"},
                                                  {Op::kRemove, "removed"},
                                                  {Op::kInterval, "interval"}};
  if (op == Op::kPower) return bracketed_number(exprs, operands[0]) + "^" + bracketed_number(exprs, operands[1]);
  std::vector<std::string> arguments;
  for (const Expr operand : operands) arguments.push_back(number_words(exprs, operand));
  return fmt::format("{}({})", names.at(op), fmt::join(arguments, ", "));
}

std::string logic_words(Exprs& exprs, Expr condition, bool holds, Op within);

/// The ranges of the sums inside each other, as in "i in 1..n, j in 1..i", and their term. With `for_some`, a test of
/// whether a sum is positive counts as that sum.
std::pair<std::string, Expr> ranges_words(Exprs& exprs, Expr sum, bool for_some) {
  std::vector<std::string> ranges;
  while (exprs.op(sum) == Op::kSum) {
    const std::vector<Expr>& parts = exprs.operands(sum);
    ranges.push_back(fmt::format("{} in {}..{}", number_words(exprs, parts[0]), bracketed_number(exprs, parts[1]),
                                 bracketed_number(exprs, parts[2])));
    sum = parts[3];
    const std::vector<Expr>& sides = exprs.operands(sum);
    if (for_some && exprs.op(sum) == Op::kAtMost && sides[0] == kOne && exprs.op(sides[1]) == Op::kSum) sum = sides[1];
  }
  return {fmt::format("{}", fmt::join(ranges, ", ")), sum};
}

std::string entry_words(Exprs& exprs, Expr entry) {
  std::vector<std::string> words;
  for (const Expr part : exprs.operands(entry)) words.push_back(number_words(exprs, part));
  return fmt::format("{}[{}]", words[0], fmt::join(words.begin() + 1, words.end(), ", "));
}

/// For a test of an array's symbol, or of whether some term of a sum holds.
std::optional<std::string> board_words(Exprs& exprs, Expr test, bool holds) {
  const std::vector<Expr>& sides = exprs.operands(test);
  if (exprs.op(test) == Op::kEqual && exprs.op(sides[0]) == Op::kEntry && exprs.is_constant(sides[1])) {
    const Labels& labels = exprs.variable(exprs.newest(exprs.operands(sides[0])[0])).labels;
    if (!labels || !exprs.range(sides[0]).contains(exprs.value(sides[1]))) return std::nullopt;
    return entry_words(exprs, sides[0]) + (holds ? " = " : " ≠ ") + spell_value(labels, exprs.value(sides[1]));
  }
  if (exprs.op(test) != Op::kAtMost || sides[0] != kOne || exprs.op(sides[1]) != Op::kSum) return std::nullopt;
  const auto [ranges, term] = ranges_words(exprs, sides[1], true);
  if (!exprs.range(term).is_truth()) return std::nullopt;
  return fmt::format("{} for {} {}", logic_words(exprs, term, holds, Op::kAnd), holds ? "some" : "all", ranges);
}

std::string part_words(Exprs& exprs, Expr part) {
  const Op op = exprs.op(part);
  const std::vector<Expr>& parts = exprs.operands(part);
  if (op == Op::kVariable) return exprs.variable(exprs.newest(part)).name;
  if (op == Op::kEntry) return entry_words(exprs, part);
  if (op == Op::kSum) {
    const auto [ranges, term] = ranges_words(exprs, part, false);
    if (exprs.range(term).is_truth()) return fmt::format("count({} | {})", ranges, condition_words(exprs, term));
    return fmt::format("sum({} | {})", ranges, number_words(exprs, term));
  }
  if (op == Op::kFloor) return "floor(" + number_words(exprs, parts[0]) + ")";
  if (is_logical(op)) return "(1 if " + condition_words(exprs, part) + ", else 0)";
  if (is_function(op)) return function_words(exprs, op, parts);
  if (op != Op::kSelect)
    return fmt::format("{} {} {}", bracketed_number(exprs, parts[0]),
                       op == Op::kModulo ? "mod" : (op == Op::kTimes ? "·" : "/"), bracketed_number(exprs, parts[1]));
  std::vector<std::string> entries;
  for (const Expr entry : std::span(parts).subspan(1)) entries.push_back(number_words(exprs, entry));
  const std::vector<Expr>& test = exprs.operands(parts[0]);
  if (exprs.op(parts[0]) == Op::kAtMost && std::ranges::is_permutation(test, std::span(parts).subspan(1)))
    return fmt::format("{}({})", test[0] == parts[1] ? "max" : "min", fmt::join(entries, ", "));
  if (parts.size() == 3 && parts[0] == exprs.at_most(kZero, parts[2]) && parts[1] == exprs.minus(kZero, parts[2]))
    return "|" + entries[1] + "|";
  if (exprs.range(parts[0]).is_truth() && entries.size() == 2)
    return fmt::format("({} if {}, else {})", entries[1], condition_words(exprs, parts[0]), entries[0]);
  return fmt::format("({})[{}]", fmt::join(entries, ", "), number_words(exprs, parts[0]));
}

/// Positive parts first, so that a difference reads as one.
std::string sum_words(Exprs& exprs, Sum sum) {
  for (const auto& [part, factor] : Sum(sum).parts) {
    const std::vector<Expr>& inner = exprs.operands(part);
    if (exprs.op(part) == Op::kModulo && inner[1] == kOne && sum.factor(inner[0]) == -factor)
      sum.add({{{part, -1}, {inner[0], 1}, {exprs.make(Op::kFloor, {inner[0]}), -1}}}, factor);
  }
  std::string text;
  const auto add = [&](const Rational& factor, const std::string& name) {
    text += text.empty() ? (factor < 0 ? "-" : "") : (factor < 0 ? " - " : " + ");
    const Rational top = factor.magnitude() * factor.denominator();
    text += name.empty() ? factor.magnitude().text()
                         : (top == 1 ? "" : top.text() + "·") + name +
                               (factor.is_whole() ? "" : "/" + factor.denominator().text());
  };
  for (const int sign : {1, -1}) {
    for (const auto& [part, factor] : sum.parts) {
      const bool alone = factor == 1 && sum.parts.size() == 1 && sum.constant == 0;
      if (factor.sign() == sign)
        add(factor,
            exprs.op(part) == Op::kModulo && !alone ? "(" + part_words(exprs, part) + ")" : part_words(exprs, part));
    }
    if (sum.constant.sign() == sign) add(sum.constant, "");
  }
  return text.empty() ? "0" : text;
}

/// Writes each "t mod 1" as "t - floor(t)" where that leaves fewer parts, and takes out a factor that they then share.
Sum with_floors(Exprs& exprs, Sum gap) {
  for (const auto& entry : Sum(gap).parts) {
    const Expr part = entry.first;
    const Rational factor = gap.factor(part);
    const std::vector<Expr> inner = exprs.operands(part);
    if (factor == 0 || exprs.op(part) != Op::kModulo || inner[1] != kOne) continue;
    Sum other = gap;
    other.add({{{part, 1}}}, -factor).add(spread_out(exprs, inner[0]), factor);
    other.add(spread_out(exprs, exprs.make(Op::kFloor, {inner[0]})), -factor);
    if (other.parts.size() < gap.parts.size()) gap = other.times(1 / factor.magnitude());
  }
  return gap;
}

std::string comparison_words(Exprs& exprs, Expr test, bool holds) {
  const std::vector<Expr>& sides = exprs.operands(test);
  const bool equality = exprs.op(test) == Op::kEqual;
  const std::vector<Expr>& inner = exprs.operands(sides[0]);
  if (equality && sides[1] == kZero && exprs.op(sides[0]) == Op::kModulo && inner[1] == kOne)
    return number_words(exprs, inner[0]) + (holds ? " is whole" : " is not whole");
  if (equality && exprs.op(sides[1]) == Op::kFloor && exprs.operands(sides[1])[0] == sides[0])
    return number_words(exprs, sides[0]) + (holds ? " is whole" : " is not whole");
  Sum gap = with_floors(exprs, spread_out(exprs, sides[0]).add(spread_out(exprs, sides[1]), -1));
  const auto lead =
      std::ranges::min_element(gap.parts, {}, [&](const auto& part) { return exprs.op(part.first) == Op::kFloor; });
  const bool turned = lead != gap.parts.end() && lead->second < 0;
  gap = gap.times(turned ? -1 : 1);
  Sum right{{}, -std::exchange(gap.constant, 0)};
  for (const auto& [part, factor] : gap.parts) {
    if (factor < 0) right.parts[part] = -factor;
  }
  gap.add({right.parts}, 1);
  if (gap.parts.size() == 1 && right.parts.empty())
    std::tie(right, gap) = std::pair(right.times(1 / gap.parts.begin()->second), Sum{{{gap.parts.begin()->first, 1}}});
  const char* sign = equality ? (holds ? "=" : "≠") : (turned ? (holds ? "≥" : "<") : (holds ? "≤" : ">"));
  return fmt::format("{} {} {}", sum_words(exprs, gap), sign, sum_words(exprs, right));
}

/// Values in equal steps are cut short.
std::string set_words(const std::set<Rational>& set) {
  const std::vector<Rational> values(set.begin(), set.end());
  std::vector<std::string> texts;
  bool even = values.size() > 4;
  for (const Rational& value : values) {
    even = even && value == values[0] + ((values[1] - values[0]) * static_cast<int>(texts.size()));
    texts.push_back(value.text());
  }
  if (even) texts = {texts[0], texts[1], "...", texts.back()};
  return fmt::format("{{{}}}", fmt::join(texts, ", "));
}

/// Adds the parts that the connective joins once negations have gone inwards, each with whether it holds.
void gather(const Exprs& exprs, Expr condition, bool holds, Op joins, std::vector<std::pair<Expr, bool>>& parts) {
  const Op op = exprs.op(condition);
  const bool is_the_connective = (op == Op::kAnd || op == Op::kOr) && (op == joins) == holds;
  if (op != Op::kNot && !is_the_connective) parts.emplace_back(condition, holds);
  if (op == Op::kNot) gather(exprs, exprs.operands(condition)[0], !holds, joins, parts);
  for (const Expr part : is_the_connective ? exprs.operands(condition) : std::vector<Expr>())
    gather(exprs, part, holds, joins, parts);
}

/// Takes out the many values that one term is to have, or not to have, and returns them as sets in words.
std::vector<std::string> taken_as_sets(Exprs& exprs, std::vector<std::pair<Expr, bool>>& parts, bool member) {
  constexpr std::size_t kFewestInSet = 3;
  const auto term_of = [&](const std::pair<Expr, bool>& part) {
    const auto& [test, holds] = part;
    const bool gives_a_value = exprs.op(test) == Op::kEqual && exprs.is_constant(exprs.operands(test)[1]);
    return gives_a_value && holds == member ? exprs.operands(test)[0] : kNoExpr;
  };
  std::map<Expr, std::set<Rational>> values;
  for (const auto& part : parts) {
    if (term_of(part) != kNoExpr) values[term_of(part)].insert(exprs.value(exprs.operands(part.first)[1]));
  }
  std::erase_if(values, [&](const std::pair<const Expr, std::set<Rational>>& entry) {
    return entry.second.size() < (exprs.op(entry.first) == Op::kModulo ? 2 : kFewestInSet);
  });
  std::erase_if(parts, [&](const auto& part) { return values.contains(term_of(part)); });
  std::vector<std::string> texts;
  for (const auto& [term, set] : values)
    texts.push_back(fmt::format("{} is {}in {}", number_words(exprs, term), member ? "" : "not ", set_words(set)));
  return texts;
}

/// Negations go inwards. `within` is the connective around it.
std::string logic_words(Exprs& exprs, Expr condition, bool holds, Op within) {
  const Op op = exprs.op(condition);
  if (op == Op::kConstant) return (condition == kOne) == holds ? "always" : "never";
  if (op == Op::kNot) return logic_words(exprs, exprs.operands(condition)[0], !holds, within);
  if (op == Op::kEntry && exprs.variable(exprs.newest(exprs.operands(condition)[0])).labels == truth_labels())
    return (holds ? "" : "not ") + entry_words(exprs, condition);
  if (const auto text = board_words(exprs, condition, holds)) return within == Op::kNot ? *text : "(" + *text + ")";
  if (op == Op::kEqual || op == Op::kAtMost) return comparison_words(exprs, condition, holds);
  if (!is_logical(op)) return part_words(exprs, condition) + (holds ? " = 1" : " = 0");
  const Op joins = (op == Op::kAnd) == holds ? Op::kAnd : Op::kOr;
  std::vector<std::pair<Expr, bool>> tests;
  gather(exprs, condition, holds, joins, tests);
  std::vector<std::string> parts = taken_as_sets(exprs, tests, joins == Op::kOr);
  for (const auto& [test, test_holds] : tests) parts.push_back(logic_words(exprs, test, test_holds, joins));
  std::ranges::sort(parts, {}, [](const std::string& part) { return std::pair(part.size(), part); });
  parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
  const std::string text = fmt::format("{}", fmt::join(parts, joins == Op::kAnd ? " and " : " or "));
  return within == Op::kNot || parts.size() == 1 ? text : "(" + text + ")";
}

}  // namespace

std::string condition_words(Exprs& exprs, Expr condition) { return logic_words(exprs, condition, true, Op::kNot); }
std::string number_words(Exprs& exprs, Expr number) { return sum_words(exprs, spread_out(exprs, number)); }

}  // namespace synth
