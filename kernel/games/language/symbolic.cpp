#include "kernel/games/language/symbolic.hpp"

#include <fmt/format.h>

#include <span>

#include "base/poll.hpp"

namespace synth::language {

void Symbolic::spend(Count steps, Where at) {
  constexpr Count kMostSteps = 10 * kMostPasses;
  poll();
  spent_ += steps;
  if (spent_ > kMostSteps)
    program_.fail(at, fmt::format("writing out the loops takes more than the limit of {} steps", kMostSteps));
}

void Symbolic::fault_if(Expr condition) {
  if (condition != kZero) faults_.push_back(condition);
}

Expr Symbolic::value(const Node& node) {
  using enum Node::Form;
  spend(1, node.at);
  switch (node.form) {
    case kLiteral: return exprs_.constant(node.value);
    case kName: return entry(node);
    case kCall: return call(node);
    case kIf: return conditional(node);
    case kOr:
    case kAnd: return connective(node);
    case kNot: return exprs_.negation(value(node.parts[0]));
    case kChain:
    case kIn:
    case kAmong: return compare(node);
    case kOther: return exprs_.equal(player(node.parts[0]), kZero);
    default: break;
  }
  if (node.form < kAny)
    return node.form >= kMultiset ? multiset(node) : (node.form >= kPower ? number_theory(node) : arithmetic(node));
  const Quantified result = quantify(node, 0);
  if (node.form >= kLeast) fault_if(exprs_.negation(result.exists));
  return result.value;
}

Expr Symbolic::entry(const Node& node) {
  const Name& name = program_.names[node.name];
  if (name.is_open) return open_entry(node);
  const int size = name.entries.empty() ? name.size : static_cast<int>(name.entries.size());
  const auto held_at = [&](Count index) {
    return name.entries.empty() ? cells[name.cell + index] : exprs_.constant(name.entries[index]);
  };
  std::vector<Expr> operands = {offset(node)};
  if (size == 0) return kZero;
  if (exprs_.is_constant(operands[0])) return held_at(exprs_.value(operands[0]).count().value());
  spend(size / 8, node.at);
  for (int index = 0; index < size; ++index) operands.push_back(held_at(index));
  return exprs_.make(Op::kSelect, std::move(operands));
}

Expr Symbolic::player(const Node& node) {
  const Expr symbol = value(node);
  fault_if(exprs_.less(kOne, symbol));
  return symbol;
}

Expr Symbolic::offset(const Node& node) {
  Expr total = kZero;
  for (std::size_t i = 0; const Axis& axis : program_.names[node.name].axes) {
    const Expr index = value(node.parts[i++]);
    Expr at = kZero;
    Expr inside = kZero;
    if (exprs_.is_constant(index) || axis.values.empty()) {
      const auto found = axis.values.empty() ? std::nullopt : axis.find(exprs_.value(index));
      at = exprs_.constant(found.value_or(0));
      inside = found ? kOne : kZero;
    } else if (axis.consecutive) {
      at = exprs_.plus(index, exprs_.constant(-axis.values[0]));
      inside = exprs_.all({exprs_.is_whole(index), exprs_.between(exprs_.constant(axis.values[0]), index,
                                                                  exprs_.constant(axis.values.back()))});
    } else {
      for (int k = 0; const Rational& listed : axis.values)
        at = exprs_.choice(exprs_.equal(index, exprs_.constant(listed)), exprs_.constant(k++), at);
      inside = contains({.values = axis.values}, index);
    }
    fault_if(exprs_.negation(inside));
    total = exprs_.plus(exprs_.times(exprs_.constant(static_cast<int>(axis.values.size())), total), at);
  }
  // Past a fault that is certain, any entry will do.
  const Name& name = program_.names[node.name];
  const Rational size = Rational::of(name.size + std::ssize(name.entries));
  const bool outside = exprs_.is_constant(total) &&
                       (!exprs_.range(total).whole || exprs_.value(total) < 0 || exprs_.value(total) >= size);
  return outside ? kZero : total;
}

Expr Symbolic::call(const Node& node) {
  const Name& def = program_.names[node.name];
  std::vector<Expr> arguments;
  for (const Node& part : node.parts) arguments.push_back(value(part));
  return def.body.recurs ? recursive_call(node, std::move(arguments)) : body_at(def, arguments);
}

Expr Symbolic::body_at(const Name& def, const std::vector<Expr>& arguments) {
  for (std::size_t i = 0; const int name : def.arguments) cells[program_.names[name].cell] = arguments[i++];
  const Expr result = value(def.body);
  for (const int name : def.arguments) cells[program_.names[name].cell] = kNoExpr;
  return result;
}

Expr Symbolic::conditional(const Node& node) {
  const Expr test = value(node.parts[0]);
  if (exprs_.is_constant(test)) return value(node.parts[test == kOne ? 1 : 2]);
  const auto [then, then_fault] = apart([&] { return value(node.parts[1]); });
  const auto [otherwise, other_fault] = apart([&] { return value(node.parts[2]); });
  fault_if(exprs_.choice(test, then_fault, other_fault));
  return exprs_.choice(test, then, otherwise);
}

void Symbolic::add_term(std::vector<Expr>& terms, Op op, Expr term, Expr fault) {
  if (fault != kZero && op != Op::kAdd) {
    terms = {exprs_.make(op, terms)};
    fault = exprs_.all({op == Op::kAnd ? terms[0] : exprs_.negation(terms[0]), fault});
  }
  fault_if(fault);
  terms.push_back(term);
}

Expr Symbolic::connective(const Node& node) {
  const Op op = node.form == Node::Form::kAnd ? Op::kAnd : Op::kOr;
  std::vector<Expr> terms;
  std::vector<Expr> recursive;
  for (const Node& part : node.parts) {
    const auto [term, fault] = apart([&] { return value(part); });
    // A part of an `or` that has a recursive call does not stop the evaluation.
    const bool may_stop = op == Op::kAnd || !part.recurs;
    add_term(terms, op, may_stop ? term : kZero, fault);
    if (!may_stop) recursive.push_back(term);
    if (terms.back() == (op == Op::kAnd ? kZero : kOne) || (node.recurs && fault == kOne)) break;
  }
  return exprs_.make(op, joined(std::move(terms), recursive));
}

Expr Symbolic::compare(const Node& node) {
  std::vector<Expr> values;
  for (const Node& part : node.parts) values.push_back(value(part));
  if (node.form == Node::Form::kIn) return contains(node.type, values[0]);
  std::vector<Expr> terms;
  for (std::size_t at = node.width; node.form == Node::Form::kAmong && at < values.size(); at += node.width) {
    std::vector<Expr> same;
    for (int i = 0; i < node.width; ++i) same.push_back(exprs_.equal(values[i], values[at + i]));
    terms.push_back(exprs_.all(std::move(same)));
  }
  for (std::size_t i = 0; const Comparison comparison : node.comparisons) {
    using enum Comparison;
    const Expr a = values[i];
    const Expr b = values[++i];
    const Expr test = comparison <= kUnequal                            ? exprs_.equal(a, b)
                      : comparison == kAtMost || comparison == kGreater ? at_most(a, b)
                                                                        : at_most(b, a);
    terms.push_back(comparison == kUnequal || comparison == kLess || comparison == kGreater ? exprs_.negation(test)
                                                                                            : test);
  }
  return exprs_.make(node.form == Node::Form::kAmong ? Op::kOr : Op::kAnd, std::move(terms));
}

Expr Symbolic::at_most(Expr a, Expr b) {
  const bool on_left = extremes_.contains(a);
  if (!on_left && !extremes_.contains(b)) return exprs_.at_most(a, b);
  std::vector<Expr> tests;
  for (const Expr term : std::span(exprs_.operands(on_left ? a : b)).subspan(1))
    tests.push_back(on_left ? at_most(term, b) : at_most(a, term));
  return exprs_.make(extremes_.at(on_left ? a : b) == on_left ? Op::kAnd : Op::kOr, std::move(tests));
}

Expr Symbolic::number_theory(const Node& node) {
  using enum Node::Form;
  std::vector<Expr> values;
  for (const Node& part : node.parts) values.push_back(value(part));
  for (std::size_t i = node.form == kPower ? 1 : 0; node.form <= kXor && i < values.size(); ++i) {
    fault_if(exprs_.negation(exprs_.is_whole(values[i])));
    if (node.form != kGcd) fault_if(exprs_.less(values[i], kZero));
  }
  // The operations are in the order of these forms.
  const auto op =
      static_cast<Op>(static_cast<int>(Op::kPower) + static_cast<int>(node.form) - static_cast<int>(kPower));
  if (node.form != kGcd && node.form != kXor) return noted(exprs_.make(op, std::move(values)), node.at);
  Expr total = values[0];
  for (const Expr next : std::span(values).subspan(1)) total = noted(exprs_.make(op, {total, next}), node.at);
  return total;
}

Expr Symbolic::arithmetic(const Node& node) {
  using enum Node::Form;
  std::vector<Expr> values;
  for (const Node& part : node.parts) values.push_back(value(part));
  Expr a = values[0];
  const Expr b = values.back();
  if (node.form == kDivide || node.form == kDiv || node.form == kMod) fault_if(exprs_.equal(b, kZero));
  switch (node.form) {
    case kAdd: return exprs_.make(Op::kAdd, std::move(values));
    case kNegate: return exprs_.minus(kZero, a);
    case kTimes: return noted(exprs_.times(a, b), node.at);
    case kDivide: return noted(exprs_.make(Op::kDivide, {a, b}), node.at);
    case kDiv: return exprs_.make(Op::kFloor, {noted(exprs_.make(Op::kDivide, {a, b}), node.at)});
    case kMod: return noted(exprs_.make(Op::kModulo, {a, b}), node.at);
    case kAbs: return exprs_.choice(exprs_.at_most(kZero, a), a, exprs_.minus(kZero, a));
    case kFloor: return exprs_.make(Op::kFloor, {a});
    default:
      for (const Expr next : values)
        a = exprs_.choice(node.form == kMin ? exprs_.at_most(a, next) : exprs_.at_most(next, a), a, next);
      return a;
  }
}

std::pair<Expr, Expr> Symbolic::ends(const Type& type) {
  if (type.form == Type::Form::kList) return {kZero, exprs_.constant(Rational::of(std::ssize(type.values) - 1))};
  if (type.form == Type::Form::kMembers)
    return {kZero, exprs_.minus(exprs_.make(Op::kLength, {value(type.ends[0])}), kOne)};
  if (type.form == Type::Form::kItems) {
    for (const Node& item : type.ends) value(item);
    return {kZero, exprs_.constant(Rational::of(std::ssize(type.ends) - 1))};
  }
  const auto whole = [&](const Node& end) {
    const Expr number = value(end);
    fault_if(exprs_.negation(exprs_.is_whole(number)));
    return exprs_.make(Op::kFloor, {number});
  };
  const Expr low = whole(type.ends[0]);
  return {low, whole(type.ends[1])};
}

Expr Symbolic::is_new(const Type& type, Expr index) {
  std::vector<Expr> differs;
  for (int earlier = 0; type.form == Type::Form::kItems && earlier < std::ssize(type.ends); ++earlier) {
    const Expr at = exprs_.constant(earlier);
    differs.push_back(
        exprs_.any({exprs_.at_most(index, at), exprs_.negation(exprs_.equal(member(type, at), member(type, index)))}));
  }
  return exprs_.all(std::move(differs));
}

/// Any fault in the type is that of its `ends`.
Expr Symbolic::member(const Type& type, Expr index) {
  if (type.is_computed()) {
    std::vector<Expr> operands = {index};
    for (const Node& item : type.ends) operands.push_back(apart([&] { return value(item); }).first);
    return type.form == Type::Form::kItems ? exprs_.make(Op::kSelect, std::move(operands))
                                           : member_at(operands[1], index);
  }
  if (type.form != Type::Form::kList || type.values.empty()) return index;
  if (exprs_.is_constant(index) && exprs_.value(index) < Rational::of(std::ssize(type.values)))
    return exprs_.constant(type.values[exprs_.value(index).count().value()]);
  std::vector<Expr> operands = {index};
  for (const Rational& listed : type.values) operands.push_back(exprs_.constant(listed));
  return exprs_.make(Op::kSelect, std::move(operands));
}

Expr Symbolic::contains(const Type& type, Expr value) {
  if (type.form == Type::Form::kReal) return kOne;
  if (type.form == Type::Form::kInt) return exprs_.is_whole(value);
  if (type.form == Type::Form::kMultisets) return all_members_within(*type.members, value);
  if (type.form == Type::Form::kMembers) return has_member(this->value(type.ends[0]), value);
  if (type.form == Type::Form::kRange) {
    const auto [low, high] = ends(type);
    return exprs_.all({exprs_.is_whole(value), exprs_.between(low, value, high)});
  }
  std::vector<Expr> ways;
  for (const Rational& listed : type.values) ways.push_back(exprs_.equal(value, exprs_.constant(listed)));
  for (const Node& item : type.ends) ways.push_back(exprs_.equal(value, this->value(item)));
  return exprs_.any(std::move(ways));
}

}  // namespace synth::language
