#include "export/lean/translation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

#include "base/linear.hpp"
#include "kernel/arithmetic/point.hpp"

namespace synth {

void Translation::share_among(std::vector<Expr> exprs) {
  while (!exprs.empty()) {
    const Expr expr = exprs.back();
    exprs.pop_back();
    if (uses_[expr]++ == 0 && exprs_.op(expr) != Op::kSum) exprs = joined(std::move(exprs), exprs_.operands(expr));
  }
}

Phrase Translation::operator()(Expr expr) {
  constexpr std::size_t kWorthAName = 48;
  if (const auto found = known_.find(expr); found != known_.end()) return found->second;
  Phrase phrase = translate(expr);
  if (uses_[expr] > 1 && phrase->text.size() >= kWorthAName) {
    lets_ += fmt::format("  let _{} : {} := {}\n", ++names_, say_.type(phrase->sort), phrase->text);
    phrase = say_.name_for(fmt::format("_{}", names_), phrase);
  }
  return known_[expr] = phrase;
}

Phrase Translation::translate(Expr expr) {
  using enum PhraseNode::Form;
  Translation& of = *this;
  if (const Expr linear = say_.finite() ? expr : by_cases(exprs_, expr); linear != expr && linear != kNoExpr)
    return of(linear);
  const std::vector<Expr>& parts = exprs_.operands(expr);
  switch (const Op op = exprs_.op(expr)) {
    case Op::kConstant: return say_.constant(exprs_.value(expr), exprs_.range(expr).whole ? Sort::kInt : Sort::kReal);
    case Op::kVariable: return bindings_.at(exprs_.newest(expr));
    case Op::kNot:
      if (exprs_.op(parts[0]) != Op::kAtMost) return say_.negation(of(parts[0], Sort::kTruth));
      return say_.binary(kLess, of(exprs_.operands(parts[0])[1]), of(exprs_.operands(parts[0])[0]));
    case Op::kAnd:
    case Op::kOr: {
      std::vector<Phrase> phrases;
      for (const Expr part : parts) phrases.push_back(of(part, Sort::kTruth));
      return say_.list(op == Op::kAnd ? kAnd : kOr, std::move(phrases));
    }
    case Op::kEqual:
      if (of(parts[0])->sort == Sort::kMultiset || of(parts[1])->sort == Sort::kMultiset)
        return say_.binary(kEqual, multiset(parts[0]), multiset(parts[1]));
      return say_.binary(kEqual, of(parts[0]), of(parts[1]));
    case Op::kAtMost: return say_.binary(kAtMost, of(parts[0]), of(parts[1]));
    case Op::kSelect: return selection(parts, Sort::kInt);
    case Op::kAdd: return sum(parts);
    case Op::kTimes: return say_.binary(kTimes, of(parts[0]), of(parts[1]));
    case Op::kDivide: return say_.binary(kQuotient, of(parts[0], Sort::kReal), of(parts[1]));
    case Op::kFloor:
      if (exprs_.op(parts[0]) == Op::kDivide)
        return rounded_quotient(exprs_.operands(parts[0])[0], exprs_.operands(parts[0])[1]);
      return rounded_quotient(parts[0], kOne);
    case Op::kModulo: {
      if (of(parts[0])->sort != Sort::kReal && exprs_.range(parts[1]).whole && exprs_.range(parts[1]).low > Rational(0))
        return say_.binary(kRemainder, of(parts[0]), of(parts[1], Sort::kInt));
      const Phrase quotient = rounded_quotient(parts[0], parts[1]);
      return say_.binary(kSubtract, of(parts[0]),
                         parts[1] == kOne ? quotient : say_.binary(kTimes, of(parts[1]), quotient));
    }
    case Op::kSum: break;
    default: return function(op, parts);
  }
  return open_sum(parts);
}

/// Terms with a negative factor come last, and are subtracted.
Phrase Translation::sum(const std::vector<Expr>& terms) {
  const auto factor = [&](Expr term) { return exprs_.op(term) == Op::kTimes ? exprs_.operands(term)[0] : term; };
  const auto is_negative = [&](Expr term) {
    return exprs_.is_constant(factor(term)) && exprs_.value(factor(term)) < 0;
  };
  std::vector<Expr> ordered = terms;
  std::ranges::stable_partition(ordered, std::not_fn(is_negative));
  Phrase total = (*this)(ordered[0]);
  for (Expr term : std::span(ordered).subspan(1)) {
    const bool negative = is_negative(term);
    if (negative)
      term = exprs_.times(exprs_.constant(-exprs_.value(factor(term))),
                          term == factor(term) ? kOne : exprs_.operands(term)[1]);
    total = say_.binary(negative ? PhraseNode::Form::kSubtract : PhraseNode::Form::kAdd, total, (*this)(term));
  }
  return total;
}

/// It stays within the whole numbers where it can.
Phrase Translation::rounded_quotient(Expr dividend, Expr divisor) {
  Translation& of = *this;
  if (!exprs_.is_constant(divisor)) {
    if (of(dividend)->sort == Sort::kReal || of(divisor)->sort == Sort::kReal)
      return of(exprs_.make(Op::kDivide, {dividend, divisor}), Sort::kInt);
    return say_.call("Int.fdiv", {of(dividend, Sort::kInt), of(divisor, Sort::kInt)}, Sort::kInt);
  }
  Rational factor = computed(Op::kDivide, 1, exprs_.value(divisor));
  for (; exprs_.op(dividend) == Op::kTimes && exprs_.is_constant(exprs_.operands(dividend)[0]);
       dividend = exprs_.operands(dividend)[1])
    factor = factor * exprs_.value(exprs_.operands(dividend)[0]);
  if (of(dividend)->sort == Sort::kReal || factor.is_whole())
    return of(exprs_.times(exprs_.constant(factor), dividend), Sort::kInt);
  return say_.binary(PhraseNode::Form::kQuotient,
                     of(exprs_.times(exprs_.constant(factor * factor.denominator()), dividend)),
                     say_.constant(factor.denominator(), Sort::kInt));
}

Phrase Translation::selection(const std::vector<Expr>& parts, Sort least) {
  Translation& of = *this;
  const std::span<const Expr> entries = std::span(parts).subspan(1);
  const bool is_truth = least == Sort::kInt &&
                        std::ranges::all_of(entries, [&](Expr entry) { return exprs_.range(entry).is_truth(); }) &&
                        std::ranges::any_of(entries, [&](Expr entry) { return of(entry)->sort == Sort::kTruth; });
  Sort sort = is_truth ? Sort::kTruth : least;
  for (const Expr entry : entries) sort = is_truth ? sort : std::max(sort, of(entry)->sort);
  if (entries.size() == 2 && exprs_.range(parts[0]).is_truth())
    return say_.choice(of(parts[0], Sort::kTruth), of(entries[1], sort), of(entries[0], sort));
  if (say_.finite()) {
    std::vector<Phrase> phrases;
    for (const Expr entry : entries) phrases.push_back(of(entry, sort));
    return say_.entry(of(parts[0], Sort::kInt), phrases);
  }
  Phrase chosen = of(entries[0], sort);
  for (int index = 1; index < std::ssize(entries); ++index)
    chosen = say_.choice(say_.binary(PhraseNode::Form::kEqual, of(parts[0]), say_.constant(index, Sort::kInt)),
                         of(entries[index], sort), chosen);
  return chosen;
}

/// A choice between constants does not show that they are multisets.
Phrase Translation::multiset(Expr expr) {
  const Phrase plain = (*this)(expr);
  if (plain->sort == Sort::kMultiset || exprs_.op(expr) != Op::kSelect) return say_.as(plain, Sort::kMultiset);
  return selection(exprs_.operands(expr), Sort::kMultiset);
}

/// Those of functions.lean, which take whole numbers. Of any other number, each is 0.
Phrase Translation::function(Op op, const std::vector<Expr>& parts) {
  static const std::map<Op, std::pair<const char*, Sort>> functions = {
      {Op::kPower, {"raised", Sort::kInt}},
      {Op::kGcd, {"gcdOf", Sort::kInt}},
      {Op::kXor, {"xorOf", Sort::kInt}},
      {Op::kIsPower, {"isPower", Sort::kTruth}},
      {Op::kIsPrime, {"isPrime", Sort::kTruth}},
      {Op::kIsFibonacci, {"isFibonacci", Sort::kTruth}},
      {Op::kWith, {"withMember", Sort::kMultiset}},
      {Op::kWithout, {"withoutMember", Sort::kMultiset}},
      {Op::kCopies, {"copiesIn", Sort::kInt}},
      {Op::kMember, {"memberAt", Sort::kInt}},
      {Op::kLength, {"lengthOf", Sort::kInt}},
      {Op::kMerge, {"merged", Sort::kMultiset}},
      {Op::kRemove, {"withoutAll", Sort::kMultiset}},
      {Op::kInterval, {"interval", Sort::kMultiset}}};
  const bool has_automaton = op == Op::kXor || op == Op::kIsPower || op == Op::kIsFibonacci;
  if ((!say_.finite() && !has_automaton) || !functions.contains(op))
    throw InputError("Lean takes powers, gcd, primes, multisets and arrays only in a finite game");
  auto [head, sort] = functions.at(op);
  std::vector<Phrase> arguments;
  std::vector<Phrase> whole;
  for (const Expr part : parts) {
    const bool is_first = arguments.empty();
    const bool is_multiset = is_first ? op >= Op::kWith && op != Op::kInterval : op == Op::kMerge || op == Op::kRemove;
    const Phrase phrase = is_multiset ? multiset(part) : (*this)(part);
    if (is_multiset || (is_first && op == Op::kPower)) {
      arguments.push_back(say_.as(phrase, std::max(phrase->sort, Sort::kInt)));
      sort = op == Op::kPower ? arguments[0]->sort : sort;
      continue;
    }
    arguments.push_back(say_.as(phrase, Sort::kInt));
    if (phrase->sort != Sort::kReal || exprs_.range(part).whole) continue;
    if (sort == Sort::kMultiset || (!is_first && op == Op::kIsPower))
      throw InputError("Lean takes only whole numbers as a multiset's members, and as the base of `power`");
    whole.push_back(say_.binary(PhraseNode::Form::kEqual, phrase, arguments.back()));
  }
  Phrase call = say_.call(head, std::move(arguments), sort);
  return whole.empty() ? call : say_.choice(say_.list(PhraseNode::Form::kAnd, whole), call, say_.constant(0, sort));
}

Phrase Translation::open_sum(const std::vector<Expr>& parts) {
  const std::string index = fmt::format("_i{}", exprs_.newest(parts[0]));
  Translation inner(exprs_, say_, bindings_);
  inner.bind(exprs_.newest(parts[0]), say_.name(index, Sort::kInt));
  const Sort sort = std::max(inner(parts[3])->sort, Sort::kInt);
  return say_.other(
      fmt::format("(sumOver {} {} fun {} => ({} : {}))", argument((*this)(parts[1], Sort::kInt)),
                  argument((*this)(parts[2], Sort::kInt)), index, inner(parts[3], sort)->text, say_.type(sort)),
      sort);
}

}  // namespace synth
