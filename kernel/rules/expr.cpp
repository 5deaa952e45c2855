#include "kernel/rules/expr.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "base/hash.hpp"
#include "base/lists.hpp"
#include "base/poll.hpp"
#include "kernel/rules/functions.hpp"
#include "kernel/rules/multiset.hpp"

namespace synth {

namespace {

Rational of_multiset(Op op, Values members, const Rational& b) {
  const auto found = std::ranges::find(members, b);
  switch (op) {
    case Op::kWith: members.push_back(b); return multiset_of(std::move(members));
    case Op::kWithout:
      if (found != members.end()) members.erase(found);
      return multiset_of(std::move(members));
    case Op::kMerge: return multiset_of(joined(std::move(members), members_of(b)));
    case Op::kRemove: {
      Values left;
      std::ranges::set_difference(members, members_of(b), std::back_inserter(left));
      return multiset_of(std::move(left));
    }
    case Op::kCopies: return Rational::of(std::ranges::count(members, b));
    case Op::kLength: return Rational::of(std::ssize(members));
    default: {
      const Count index = b.count().value_or(-1);
      return index >= 0 && index < std::ssize(members) ? members[index] : 0;
    }
  }
}

}  // namespace

Labels labels_from(std::vector<std::string> texts, bool of_multiset) {
  return std::make_shared<const Spelling>(Spelling{std::move(texts), of_multiset});
}

const Labels& truth_labels() {
  static const Labels labels = labels_from({"false", "true"});
  return labels;
}

std::string spell_value(const Labels& labels, const Rational& value) {
  const auto word = [&](const Rational& one) {
    return labels && !labels->empty() ? labels->at(one.count().value()) : one.text();
  };
  if (!labels || !labels->of_multiset) return word(value);
  std::string text;
  for (const Rational& member : members_of(value)) text += (text.empty() ? "" : ", ") + word(member);
  return "{" + text + "}";
}

Variable Variable::over(std::string name, const Range& range, Labels labels) {
  Variable variable{std::move(name), range, {}, std::move(labels)};
  for (int i = 0; i < range.size(kMostNarrowValues).value_or(0); ++i) variable.values.push_back(*range.low + i);
  return variable;
}

Variable Variable::among(std::string name, std::vector<Rational> values, Labels labels) {
  std::ranges::sort(values);
  const Range range{values.at(0), values.back(), std::ranges::all_of(values, &Rational::is_whole)};
  if (values.size() > kMostNarrowValues) values.clear();
  return {std::move(name), range, std::move(values), std::move(labels)};
}

Rational computed(Op op, const Rational& a, const Rational& b) {
  switch (op) {
    case Op::kAdd: return a + b;
    case Op::kTimes: return a * b;
    case Op::kDivide: return b == 0 ? 0 : a / b;
    case Op::kModulo: return b == 0 ? 0 : a - (b * (a / b).floor());
    case Op::kFloor: return a.floor();
    case Op::kPower: return b.is_whole() && b >= 0 ? raised(a, b) : 0;
    case Op::kGcd: return a.is_whole() && b.is_whole() ? gcd(a, b) : 0;
    case Op::kXor: return a.is_whole() && b.is_whole() && a >= 0 && b >= 0 ? a ^ b : 0;
    case Op::kIsPower: return is_power(a, b) ? 1 : 0;
    case Op::kIsPrime: return is_prime(a) ? 1 : 0;
    case Op::kIsFibonacci: return is_fibonacci(a) ? 1 : 0;
    case Op::kInterval: return interval_of(a, b);
    default: return of_multiset(op, members_of(a), b);
  }
}

Expr selected(const std::vector<Expr>& operands, const Rational& index) {
  const Count entry = index.count().value_or(0);
  return operands[1 + (entry >= 0 && entry < std::ssize(operands) - 1 ? entry : 0)];
}

Exprs::Exprs() {
  constant(0);
  constant(1);
}

int Exprs::add_variable(Variable variable) {
  reads_.push_back(append({Op::kVariable, variables(), {}, variable.range, scramble(size())}));
  variables_.push_back(std::move(variable));
  return variables() - 1;
}

Expr Exprs::append(Node node) {
  constexpr int kMostNodes = 20'000'000;
  poll();
  if (size() == kMostNodes) throw Stopped(Reason::kMemory, fmt::format("the rules take over {} terms", kMostNodes));
  if (nodes_.size() == buckets_.size()) {
    buckets_.assign(2 * buckets_.size(), kNoExpr);
    for (Expr expr = 0; Node& old : nodes_) old.older = std::exchange(bucket(old.hash), expr++);
  }
  node.older = std::exchange(bucket(node.hash), size());
  nodes_.push_back(std::move(node));
  return size() - 1;
}

Expr Exprs::constant(const Rational& value) {
  const std::uint64_t hash = scramble(value.hash());
  for (Expr known = bucket(hash); known != kNoExpr; known = nodes_[known].older) {
    if (is_constant(known) && this->value(known) == value) return known;
  }
  return append({Op::kConstant, -1, {}, {value, value, value.is_whole()}, hash});
}

Expr Exprs::make(Op op, std::vector<Expr> operands) {
  if (const Expr folded = fold(op, operands); folded != kNoExpr) return folded;
  auto hash = static_cast<std::uint64_t>(op);
  int highest = -1;
  for (const Expr operand : operands) {
    hash = scramble((hash << 1) + operand);
    highest = std::max(highest, newest(operand));
  }
  for (Expr known = bucket(hash); known != kNoExpr; known = nodes_[known].older) {
    if (nodes_[known].op == op && nodes_[known].operands == operands) return known;
  }
  Range values = range_of(*this, op, operands);
  if (values.low && values.low == values.high) return constant(*values.low);
  return append({op, highest, std::move(operands), std::move(values), hash});
}

void Exprs::shrink_to(int nodes) {
  for (; size() > nodes; nodes_.pop_back()) bucket(nodes_.back().hash) = nodes_.back().older;
}

Expr Exprs::fold(Op op, std::vector<Expr>& operands) {
  switch (op) {
    case Op::kNot:
      if (is_constant(operands[0])) return operands[0] == kZero ? kOne : kZero;
      return this->op(operands[0]) == Op::kNot ? this->operands(operands[0])[0] : kNoExpr;
    case Op::kAnd:
    case Op::kOr:
    case Op::kAdd: return fold_list(op, operands);
    case Op::kEqual:
    case Op::kAtMost: return fold_comparison(op, operands);
    case Op::kSelect: return fold_selection(operands);
    case Op::kSum: return fold_sum(operands);
    case Op::kEntry: return kNoExpr;
    default: return fold_arithmetic(op, operands);
  }
}

Expr Exprs::fold_list(Op op, std::vector<Expr>& operands) {
  // Flattening a long list again and again would take quadratic space.
  constexpr std::size_t kMostFlattened = 256;
  const Expr neutral = op == Op::kAnd ? kOne : kZero;
  std::vector<Expr> kept;
  kept.reserve(operands.size());
  Rational total;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const Expr operand = operands[i];
    if (const auto& inner = this->operands(operand); this->op(operand) == op && inner.size() <= kMostFlattened) {
      operands.insert(operands.end(), inner.begin(), inner.end());
    } else if (!is_constant(operand)) {
      kept.push_back(operand);
    } else if (op == Op::kAdd) {
      total = total + value(operand);
    } else if (operand != neutral) {
      return operand;
    }
  }
  std::ranges::sort(kept);
  if (op != Op::kAdd) {
    kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
    const auto contradicts = [&](Expr part) {
      return this->op(part) == Op::kNot && std::ranges::binary_search(kept, this->operands(part)[0]);
    };
    if (std::ranges::any_of(kept, contradicts)) return negation(neutral);
  }
  if (total != 0) kept.push_back(constant(total));
  operands = std::move(kept);
  if (operands.size() > 1) return kNoExpr;
  return operands.empty() ? neutral : operands[0];
}

Expr Exprs::fold_comparison(Op op, std::vector<Expr>& operands) {
  if (operands[0] == operands[1]) return kOne;
  if (op == Op::kEqual &&
      std::pair(is_constant(operands[0]), operands[0]) > std::pair(is_constant(operands[1]), operands[1]))
    std::swap(operands[0], operands[1]);
  const Range& a = range(operands[0]);
  const Range& b = range(operands[1]);
  if (b.high && a.low > b.high) return kZero;
  if (op == Op::kAtMost) return a.high && a.high <= b.low ? kOne : kNoExpr;
  if (a.high && b.low > a.high) return kZero;
  if (!is_constant(operands[1])) return kNoExpr;
  if (a.whole && !b.whole) return kZero;
  if (a.is_truth()) return operands[1] == kOne ? operands[0] : negation(operands[0]);
  return kNoExpr;
}

Expr Exprs::fold_selection(std::vector<Expr>& operands) {
  const Expr index = operands[0];
  if (is_constant(index)) return selected(operands, value(index));
  if (std::count(operands.begin() + 1, operands.end(), operands[1]) + 1 == std::ssize(operands)) return operands[1];
  if (operands.size() != 3 || !range(index).is_truth()) return kNoExpr;
  const Expr otherwise = operands[1];
  const Expr then = operands[2];
  if (op(index) == Op::kNot) return choice(negation(index), otherwise, then);
  if (!range(then).is_truth() || !range(otherwise).is_truth()) return kNoExpr;
  if (is_constant(then)) return then == kOne ? any({index, otherwise}) : all({negation(index), otherwise});
  if (is_constant(otherwise)) return otherwise == kOne ? any({negation(index), then}) : all({index, then});
  return kNoExpr;
}

Expr Exprs::fold_arithmetic(Op op, std::vector<Expr>& operands) {
  if (is_constant(operands[0]) && is_constant(operands.back()))
    return constant(computed(op, value(operands[0]), value(operands.back())));
  if (op == Op::kFloor) return range(operands[0]).whole ? operands[0] : kNoExpr;
  if (op == Op::kDivide && is_constant(operands[1]))
    return times(constant(computed(op, 1, value(operands[1]))), operands[0]);
  if (op != Op::kTimes) return kNoExpr;
  if (is_constant(operands[1])) std::swap(operands[0], operands[1]);
  return operands[0] == kOne ? operands[1] : kNoExpr;
}

/// Written out where its ends allow.
Expr Exprs::fold_sum(const std::vector<Expr>& operands) {
  constexpr Count kMostFixedTerms = 1'000'000;
  constexpr Count kMostOpenTerms = 4096;
  const Expr low = operands[1];
  const Expr high = operands[2];
  if (operands[3] == kZero) return kZero;
  const Range ends = wholes_between(low, high);
  const auto terms = ends.size(is_constant(low) && is_constant(high) ? kMostFixedTerms : kMostOpenTerms);
  if (!terms) return kNoExpr;
  std::vector<Expr> parts;
  for (int i = 0; i < *terms; ++i) {
    const Expr at = constant(*ends.low + i);
    Substitution term(*this);
    term.bind(newest(operands[0]), at);
    parts.push_back(choice(between(low, at, high), term(operands[3]), kZero));
  }
  return make(Op::kAdd, std::move(parts));
}

std::vector<int> Exprs::variables_in(std::vector<Expr> exprs) const {
  std::unordered_set<Expr> seen;
  std::vector<int> found;
  std::vector<int> bound;
  while (!exprs.empty()) {
    const Expr expr = exprs.back();
    exprs.pop_back();
    if (expr == kNoExpr || newest(expr) < 0 || !seen.insert(expr).second) continue;
    if (op(expr) == Op::kVariable) found.push_back(newest(expr));
    if (op(expr) == Op::kSum) bound.push_back(newest(operands(expr)[0]));
    exprs.insert(exprs.end(), operands(expr).begin(), operands(expr).end());
  }
  for (const int variable : bound) std::erase(found, variable);
  return found;
}

void Substitution::bind(int variable, Expr value) {
  images_[exprs_.read(variable)] = value;
  oldest_ = std::min(oldest_, variable);
}

Expr Substitution::operator()(Expr expr) {
  if (expr == kNoExpr || exprs_.newest(expr) < oldest_) return expr;
  if (const auto known = images_.find(expr); known != images_.end()) return known->second;
  if (exprs_.op(expr) == Op::kVariable) return expr;
  const Expr image = rebuilt(expr);
  return images_[expr] = image;
}

Expr Substitution::rebuilt(Expr expr) {
  const Op op = exprs_.op(expr);
  const std::vector<Expr>& before = exprs_.operands(expr);
  // A sum inside a copy of itself has its own variable.
  if (op == Op::kSum && images_.contains(before[0]))
    return exprs_.make(op, {before[0], (*this)(before[1]), (*this)(before[2]), before[3]});
  if (op == Op::kSelect && exprs_.is_constant((*this)(before[0])))
    return (*this)(selected(before, exprs_.value((*this)(before[0]))));
  std::vector<Expr> operands;
  operands.reserve(before.size());
  for (const Expr operand : before) {
    const Expr image = operands.emplace_back((*this)(operand));
    if ((op == Op::kAnd && image == kZero) || (op == Op::kOr && image == kOne)) return image;
  }
  return operands == before ? expr : exprs_.make(op, std::move(operands));
}

}  // namespace synth
