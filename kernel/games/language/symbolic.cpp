#include "kernel/games/language/symbolic.hpp"

#include <fmt/format.h>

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
    case kName: {
      const Name& name = program_.names[node.name];
      const Expr at = offset(node);
      if (name.size == 0) return kZero;
      if (exprs_.is_constant(at)) return cells[name.cell + exprs_.value(at).count().value()];
      spend(name.size / 8, node.at);
      return exprs_.make(Op::kSelect, joined({at}, std::vector(&cells[name.cell], &cells[name.cell] + name.size)));
    }
    case kCall: return call(node);
    case kIf: return conditional(node);
    case kOr:
    case kAnd: return connective(node);
    case kNot: return exprs_.negation(value(node.parts[0]));
    case kChain:
    case kIn:
    case kAmong: return compare(node);
    case kOther: return exprs_.equal(player(node.parts[0]), kZero);
    case kAny:
    case kAll:
    case kCount:
    case kSum: return quantify(node, 0);
    default: return arithmetic(node);
  }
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
  const Rational size = program_.names[node.name].size;
  const bool outside = exprs_.is_constant(total) &&
                       (!exprs_.range(total).whole || exprs_.value(total) < 0 || exprs_.value(total) >= size);
  return outside ? kZero : total;
}

Expr Symbolic::call(const Node& node) {
  const Name& def = program_.names[node.name];
  std::vector<Expr> arguments;
  for (const Node& part : node.parts) arguments.push_back(value(part));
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
  for (const Node& part : node.parts) {
    const auto [term, fault] = apart([&] { return value(part); });
    add_term(terms, op, term, fault);
    if (term == (op == Op::kAnd ? kZero : kOne)) break;
  }
  return exprs_.make(op, std::move(terms));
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
                      : comparison == kAtMost || comparison == kGreater ? exprs_.at_most(a, b)
                                                                        : exprs_.at_most(b, a);
    terms.push_back(comparison == kUnequal || comparison == kLess || comparison == kGreater ? exprs_.negation(test)
                                                                                            : test);
  }
  return exprs_.make(node.form == Node::Form::kAmong ? Op::kOr : Op::kAnd, std::move(terms));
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
  const auto whole = [&](const Node& end) {
    const Expr number = value(end);
    fault_if(exprs_.negation(exprs_.is_whole(number)));
    return exprs_.make(Op::kFloor, {number});
  };
  const Expr low = whole(type.ends[0]);
  return {low, whole(type.ends[1])};
}

Expr Symbolic::member(const Type& type, Expr index) {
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
  if (type.form == Type::Form::kRange) {
    const auto [low, high] = ends(type);
    return exprs_.all({exprs_.is_whole(value), exprs_.between(low, value, high)});
  }
  std::vector<Expr> ways;
  for (const Rational& listed : type.values) ways.push_back(exprs_.equal(value, exprs_.constant(listed)));
  return exprs_.any(std::move(ways));
}

void Symbolic::list(const std::vector<int>& binders) {
  // The last binder's values need not be written out: only its ends can be at fault.
  Node last{Node::Form::kIn, program_.names[binders[0]].at, {Node()}};
  last.type = program_.names[binders.back()].type;
  if (last.type.form == Type::Form::kList) last = {};
  value({.form = Node::Form::kCount, .at = last.at, .parts = {last}, .binders = {binders.begin(), binders.end() - 1}});
}

Expr Symbolic::quantify(const Node& node, std::size_t binder) {
  constexpr Count kMostOpenPasses = 4096;
  if (binder == node.binders.size()) return value(node.parts[0]);
  const Name& name = program_.names[node.binders[binder]];
  const auto [low, high] = ends(name.type);
  const Range hull{exprs_.range(low).low, exprs_.range(high).high};
  const bool fixed = exprs_.is_constant(low) && exprs_.is_constant(high);
  const auto size = hull.size(fixed ? kMostPasses / passes_ : std::min(kMostOpenPasses, kMostPasses / passes_));
  if (!size && fixed)
    program_.fail(name.at,
                  fmt::format("with those around it, this quantifier is past the limit of {} terms", kMostPasses));
  if (!size) return quantify_open(node, binder, low, high);
  const Op op = node.form == Node::Form::kAny ? Op::kOr : (node.form == Node::Form::kAll ? Op::kAnd : Op::kAdd);
  const Expr neutral = op == Op::kAnd ? kOne : kZero;
  const Count outer = std::exchange(passes_, passes_ * std::max<Count>(1, *size));
  std::vector<Expr> terms;
  for (int i = 0; i < *size; ++i) {
    const Expr index = exprs_.constant(*hull.low + i);
    const Expr inside = exprs_.between(low, index, high);
    cells[name.cell] = member(name.type, index);
    const auto [term, fault] = apart([&] { return quantify(node, binder + 1); });
    add_term(terms, op, exprs_.choice(inside, term, neutral), exprs_.all({inside, fault}));
    if (op != Op::kAdd && terms.back() == exprs_.negation(neutral)) break;
  }
  passes_ = outer;
  cells[name.cell] = kNoExpr;
  return exprs_.make(op, std::move(terms));
}

/// Over a range whose size is not known yet, as a sum.
Expr Symbolic::quantify_open(const Node& node, std::size_t binder, Expr low, Expr high) {
  const Name& name = program_.names[node.binders[binder]];
  const auto fresh = [&] { return exprs_.add_variable({name.text, {exprs_.range(low).low, exprs_.range(high).high}}); };
  const int variable = fresh();
  const Expr index = exprs_.read(variable);
  cells[name.cell] = member(name.type, index);
  auto [term, fault] = apart([&] { return quantify(node, binder + 1); });
  cells[name.cell] = kNoExpr;
  const auto total = [&](Expr over, Expr end, Expr body) {
    return noted(exprs_.make(Op::kSum, {over, low, end, body}), node.at);
  };
  const bool counts = node.form == Node::Form::kCount || node.form == Node::Form::kSum;
  if (node.form == Node::Form::kAll) term = exprs_.negation(term);
  if (!counts && fault != kZero) {
    const Expr earlier = exprs_.read(fresh());
    Substitution shifted(exprs_);
    shifted.bind(variable, earlier);
    fault = exprs_.all({fault, exprs_.equal(total(earlier, exprs_.minus(index, kOne), shifted(term)), kZero)});
  }
  fault_if(exprs_.at_most(kOne, total(index, high, fault)));
  if (counts) return total(index, high, term);
  const Expr some = exprs_.at_most(kOne, total(index, high, term));
  return node.form == Node::Form::kAll ? exprs_.negation(some) : some;
}

}  // namespace synth::language
