#include "export/lean/board_reading.hpp"

#include <algorithm>
#include <ranges>

#include "base/errors.hpp"
#include "export/lean/game_text.hpp"
#include "kernel/arithmetic/point.hpp"

namespace synth::lean_boards {
namespace {

/// The sum that the condition says to be positive, if its terms are whole and not negative.
Expr positive_count(const Exprs& exprs, Expr condition) {
  if (exprs.op(condition) != Op::kAtMost || exprs.operands(condition)[0] != kOne) return kNoExpr;
  const Expr sum = exprs.operands(condition)[1];
  const Range& range = exprs.range(sum);
  return exprs.op(sum) == Op::kSum && range.whole && range.low >= Rational(0) ? sum : kNoExpr;
}

/// Whether it reads best as the search for an exception.
bool seeks_exception(const Exprs& exprs, Expr condition) {
  const Expr sum = positive_count(exprs, condition);
  return sum == kNoExpr ? exprs.op(condition) == Op::kNot : seeks_exception(exprs, exprs.operands(sum)[3]);
}

/// Those of a variable that the term may take its value from.
Labels labels_of(const Exprs& exprs, Expr term) {
  const std::vector<Expr>& parts = exprs.operands(term);
  if (exprs.op(term) == Op::kVariable) return exprs.variable(exprs.newest(term)).labels;
  if (exprs.op(term) == Op::kEntry) return labels_of(exprs, parts[0]);
  for (std::size_t i = 1; exprs.op(term) == Op::kSelect && i < parts.size(); ++i) {
    if (Labels labels = labels_of(exprs, parts[i])) return labels;
  }
  return nullptr;
}

/// The constant factor of a term, and the rest.
std::pair<Rational, Expr> factored(const Exprs& exprs, Expr term) {
  if (exprs.is_constant(term)) return {exprs.value(term), kOne};
  if (exprs.op(term) != Op::kTimes || !exprs.is_constant(exprs.operands(term)[0])) return {1, term};
  return {exprs.value(exprs.operands(term)[0]), exprs.operands(term)[1]};
}

}  // namespace

void Reading::bind(int variable, TermId value) {
  values_[variable] = value;
  claims_.clear();
  fractions_.clear();
}

TermId Reading::declare(int variable, std::string name) {
  if (!rules_->exprs.variable(variable).range.whole)
    throw InputError("on boards of any size, Lean takes no variable for real numbers or fractions");
  bind(variable, terms_->variable(std::move(name), holds_props(variable)));
  return values_.at(variable);
}

Reading Reading::after(const std::vector<std::pair<int, Expr>>& updates) {
  Reading next = *this;
  for (const auto& [variable, value] : updates) next.bind(variable, value_of(variable, value, 0));
  return next;
}

TermId Reading::value_of(int variable, Expr value, std::size_t axis) {
  const auto array = rules_->arrays.find(variable);
  if (array == rules_->arrays.end() || axis == array->second.indices.size())
    return holds_props(variable) ? claim(value) : spelt(number(value), rules_->exprs.variable(variable).labels);
  const int index = array->second.indices[axis];
  return terms_->lambda(rules_->exprs.variable(index).name, [&](TermId at) {
    Reading inner = *this;
    inner.bind(index, at);
    return inner.value_of(variable, value, axis + 1);
  });
}

bool Reading::holds_props(int variable) const {
  const auto picks_it = [&](const Place& place) {
    return std::ranges::count(place.picks, variable, &Pick::variable) > 0;
  };
  return rules_->exprs.variable(variable).labels == truth_labels() && std::ranges::none_of(rules_->places, picks_it);
}

std::string Reading::type_of(int variable) const {
  std::string type;
  const auto array = rules_->arrays.find(variable);
  for (std::size_t i = 0; array != rules_->arrays.end() && i < array->second.indices.size(); ++i) type += "Int → ";
  return type + (holds_props(variable) ? "Prop" : "Int");
}

TermId Reading::in_range(int variable) {
  const Range range = rules_->exprs.variable(variable).range;
  if (holds_props(variable) || (!range.low && !range.high)) return terms_->truth(true);
  const std::size_t axes = rules_->arrays.contains(variable) ? rules_->arrays.at(variable).indices.size() : 0;
  std::vector<TermId> point;
  const std::function<TermId()> rest = [&] {
    if (point.size() < axes)
      return terms_->make(Form::kAll, {terms_->lambda("i", [&](TermId at) { return point.push_back(at), rest(); })});
    const TermId value = axes == 0 ? values_.at(variable) : terms_->applied(values_.at(variable), point);
    std::vector<TermId> bounds;
    if (range.low) bounds.push_back(terms_->make(Form::kAtMost, {terms_->number(*range.low), value}));
    if (range.high) bounds.push_back(terms_->make(Form::kAtMost, {value, terms_->number(*range.high)}));
    return terms_->list(Form::kAnd, bounds);
  };
  return rest();
}

bool Reading::is_claim(Expr expr) const {
  const Exprs& exprs = rules_->exprs;
  const std::vector<Expr>& parts = exprs.operands(expr);
  switch (const Op op = exprs.op(expr)) {
    case Op::kVariable: return holds_props(exprs.newest(expr));
    case Op::kEntry: return is_claim(parts[0]);
    case Op::kSelect:
      return exprs.range(expr).is_truth() &&
             std::any_of(parts.begin() + 1, parts.end(), [&](Expr part) { return is_claim(part); });
    default: return op >= Op::kNot && op <= Op::kAtMost;
  }
}

TermId Reading::claim(Expr condition) {
  if (const auto known = claims_.find(condition); known != claims_.end()) return known->second;
  const TermId made = new_claim(condition);
  return claims_[condition] = made;
}

TermId Reading::new_claim(Expr condition) {
  Exprs& exprs = rules_->exprs;
  const std::vector<Expr>& parts = exprs.operands(condition);
  if (exprs.is_constant(condition)) return terms_->truth(condition != kZero);
  if (!is_claim(condition)) return terms_->make(Form::kEqual, {number(condition), terms_->number(1)});
  switch (const Op op = exprs.op(condition)) {
    case Op::kVariable: return values_.at(exprs.newest(condition));
    case Op::kEntry: return entry(condition);
    case Op::kNot: return denial(parts[0]);
    case Op::kAtMost: {
      const Expr sum = positive_count(exprs, condition);
      return sum == kNoExpr ? terms_->make(Form::kAtMost, alike(parts)) : quantified(Form::kSome, sum);
    }
    case Op::kEqual: return equation(parts[0], parts[1]);
    case Op::kSelect: {
      TermId chosen = claim(parts[1]);
      for (int i = 2; i < std::ssize(parts); ++i) {
        const Expr is_it = exprs.equal(parts[0], exprs.constant(i - 1));
        chosen = terms_->make(Form::kOr, {terms_->make(Form::kAnd, {claim(is_it), claim(parts[i])}),
                                          terms_->make(Form::kAnd, {claim(exprs.negation(is_it)), chosen})});
      }
      return chosen;
    }
    default: {
      std::vector<TermId> claims;
      for (const Expr part : parts) claims.push_back(claim(part));
      return terms_->list(op == Op::kAnd ? Form::kAnd : Form::kOr, claims);
    }
  }
}

TermId Reading::equation(Expr left, Expr right) {
  Exprs& exprs = rules_->exprs;
  if (const Expr some = exprs.at_most(kOne, left); right == kZero && positive_count(exprs, some) != kNoExpr)
    return denial(some);
  if (is_claim(left) && is_claim(right)) return terms_->make(Form::kIff, {claim(left), claim(right)});
  std::vector<TermId> sides = alike({left, right});
  for (TermId& side : sides) side = spelt(side, labels_of(exprs, left));
  return terms_->make(Form::kEqual, std::move(sides));
}

TermId Reading::spelt(TermId value, const Labels& labels) {
  const TermNode& node = (*terms_)[value];
  if (symbols_ == nullptr || !labels || labels->of_multiset || labels == truth_labels()) return value;
  if (node.form == Form::kChoice)
    return terms_->make(Form::kChoice, {node.parts[0], spelt(node.parts[1], labels), spelt(node.parts[2], labels)});
  const Count number = node.form == Form::kNumber ? node.value.count().value_or(-1) : -1;
  if (number < 0 || number >= std::ssize(*labels)) return value;
  for (int copy = 1; !symbols_->contains(number); ++copy) {
    const std::string name = "Symbol." + lean_name(labels->at(number), copy);
    if (std::ranges::count(std::views::values(*symbols_), name) == 0) (*symbols_)[number] = name;
  }
  return terms_->function(symbols_->at(number));
}

TermId Reading::denial(Expr condition) {
  const Exprs& exprs = rules_->exprs;
  const std::vector<Expr>& parts = exprs.operands(condition);
  if (!is_claim(condition)) return terms_->make(Form::kEqual, {number(condition), terms_->number(0)});
  const Expr sum = positive_count(exprs, condition);
  if (sum != kNoExpr && seeks_exception(exprs, condition)) return quantified(Form::kAll, sum);
  if (sum == kNoExpr && exprs.op(condition) == Op::kAtMost)
    return terms_->make(Form::kLess, alike({parts[1], parts[0]}));
  return terms_->negation(claim(condition));
}

TermId Reading::entry(Expr expr) {
  const std::vector<Expr>& parts = rules_->exprs.operands(expr);
  std::vector<TermId> indices;
  for (std::size_t i = 1; i < parts.size(); ++i) indices.push_back(number(parts[i]));
  return terms_->applied(values_.at(rules_->exprs.newest(parts[0])), indices);
}

TermId Reading::lambda_of(Expr sum, const std::function<TermId(Reading&, TermId)>& body) {
  const int index = rules_->exprs.newest(rules_->exprs.operands(sum)[0]);
  return terms_->lambda(std::string(rules_->exprs.variable(index).name), [&](TermId at) {
    Reading inner(*rules_, *terms_);
    inner.values_ = values_;
    inner.symbols_ = symbols_;
    inner.bind(index, at);
    return body(inner, at);
  });
}

/// That some term of the sum is positive, or that all are not.
TermId Reading::quantified(Form form, Expr sum) {
  Exprs& exprs = rules_->exprs;
  const std::vector<Expr>& parts = exprs.operands(sum);
  const Expr counts = exprs.range(parts[3]).is_truth() ? parts[3] : exprs.at_most(kOne, parts[3]);
  return terms_->make(form, {lambda_of(sum, [&](Reading& inner, TermId at) {
                        const TermId inside = terms_->between(number(parts[1]), at, number(parts[2]));
                        return form == Form::kSome ? terms_->make(Form::kAnd, {inside, inner.claim(counts)})
                                                   : terms_->implies(inside, inner.claim(exprs.negation(counts)));
                      })});
}

TermId Reading::number(Expr expr) {
  const auto [above, below] = fraction(expr);
  return below == 1 ? above : terms_->make(Form::kQuotient, {above, terms_->number(below)});
}

Reading::Fraction Reading::fraction(Expr expr) {
  if (const auto known = fractions_.find(expr); known != fractions_.end()) return known->second;
  const Fraction made = new_fraction(expr);
  return fractions_[expr] = made;
}

Reading::Fraction Reading::new_fraction(Expr expr) {
  Exprs& exprs = rules_->exprs;
  const std::vector<Expr>& parts = exprs.operands(expr);
  if (is_claim(expr)) return {terms_->make(Form::kChoice, {claim(expr), terms_->number(1), terms_->number(0)})};
  if (const Expr linear = by_cases(exprs, expr); linear != expr && linear != kNoExpr) return fraction(linear);
  switch (exprs.op(expr)) {
    case Op::kConstant: return scaled(exprs.value(expr), kOne);
    case Op::kVariable: return {values_.at(exprs.newest(expr))};
    case Op::kEntry: return {entry(expr)};
    case Op::kAdd: return total(parts);
    case Op::kSelect: return selection(parts);
    case Op::kTimes:
      if (exprs.is_constant(parts[0])) return scaled(exprs.value(parts[0]), parts[1]);
      return {terms_->make(Form::kTimes, {multiple(parts[0]), multiple(parts[1])}),
              fraction(parts[0]).below * fraction(parts[1]).below};
    case Op::kFloor:
      if (exprs.op(parts[0]) != Op::kDivide) return {number(parts[0])};
      return {terms_->applied(terms_->function("Int.fdiv"), alike(exprs.operands(parts[0])))};
    case Op::kModulo:
      if (exprs.is_constant(parts[1]) && exprs.value(parts[1]) > 0)
        return {terms_->make(Form::kModulo, alike(parts)), common_below(parts)};
      return {terms_->applied(terms_->function("remainder"), alike(parts)), common_below(parts)};
    case Op::kSum: {
      Rational below;
      const TermId term = lambda_of(expr, [&](Reading& inner, TermId /*at*/) {
        below = inner.fraction(parts[3]).below;
        return inner.multiple(parts[3]);
      });
      return {terms_->make(Form::kSum, {number(parts[1]), number(parts[2]), term}), below};
    }
    default:
      throw InputError(
          "on boards of any size, Lean takes no powers, gcd, xor, primes, multisets or fractions of unknowns");
  }
}

Reading::Fraction Reading::scaled(const Rational& factor, Expr expr) {
  if (expr == kOne) return {terms_->number(factor * factor.denominator()), factor.denominator()};
  const Fraction inner = fraction(expr);
  const Rational below = (factor / inner.below).denominator();
  const Rational times = factor / inner.below * below;
  return {times == 1 ? inner.above : terms_->make(Form::kTimes, {terms_->number(times), inner.above}), below};
}

Rational Reading::common_below(const std::vector<Expr>& parts) {
  Rational below = 1;
  for (const Expr part : parts) below = below * (below / fraction(part).below).denominator();
  return below;
}

TermId Reading::over(Expr expr, const Rational& below) {
  const auto [factor, rest] = factored(rules_->exprs, expr);
  return scaled(factor * below, rest).above;
}

std::vector<TermId> Reading::alike(const std::vector<Expr>& parts) {
  const Rational below = common_below(parts);
  std::vector<TermId> multiples;
  multiples.reserve(parts.size());
  for (const Expr part : parts) multiples.push_back(over(part, below));
  return multiples;
}

/// Terms with a negative factor come last, and are subtracted.
Reading::Fraction Reading::total(std::vector<Expr> parts) {
  const auto is_negative = [&](Expr part) { return factored(rules_->exprs, part).first < 0; };
  std::ranges::stable_partition(parts, std::not_fn(is_negative));
  const Rational below = common_below(parts);
  TermId sum = over(parts[0], below);
  for (std::size_t i = 1; i < parts.size(); ++i) {
    sum = is_negative(parts[i]) ? terms_->make(Form::kSubtract, {sum, over(parts[i], -below)})
                                : terms_->make(Form::kAdd, {sum, over(parts[i], below)});
  }
  return {sum, below};
}

Reading::Fraction Reading::selection(const std::vector<Expr>& parts) {
  Exprs& exprs = rules_->exprs;
  const std::vector<Expr> entries(parts.begin() + 1, parts.end());
  const std::vector<TermId> values = alike(entries);
  TermId chosen = values[0];
  for (int i = 1; i < std::ssize(values); ++i)
    chosen = terms_->make(Form::kChoice, {claim(exprs.equal(parts[0], exprs.constant(i))), values[i], chosen});
  return {chosen, common_below(entries)};
}

}  // namespace synth::lean_boards
