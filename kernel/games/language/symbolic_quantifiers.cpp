// Quantifiers: written out where their ranges are short enough, and otherwise as open sums.
#include <fmt/format.h>

#include "kernel/games/language/symbolic.hpp"

namespace synth::language {

void Symbolic::list(const std::vector<int>& binders) {
  // The last binder's values need not be written out: only its ends can be at fault.
  Node last{Node::Form::kIn, program_.names[binders[0]].at, {Node()}};
  last.type = program_.names[binders.back()].type;
  if (last.type.form == Type::Form::kList) last = {};
  value({.form = Node::Form::kCount, .at = last.at, .parts = {last}, .binders = {binders.begin(), binders.end() - 1}});
}

Symbolic::Quantified Symbolic::better_of(const Quantified& a, const Quantified& b, bool greatest) {
  const Expr is_better = greatest ? exprs_.at_most(a.value, b.value) : exprs_.at_most(b.value, a.value);
  const Expr takes_b = exprs_.all({b.exists, exprs_.any({exprs_.negation(a.exists), is_better})});
  const Expr best = exprs_.choice(takes_b, b.value, a.value);
  const bool is_plain = a.exists == kOne && b.exists == kOne && best != a.value && best != b.value;
  if (is_plain && exprs_.op(best) == Op::kSelect) extremes_[best] = greatest;
  return {exprs_.any({a.exists, b.exists}), best};
}

Symbolic::Quantified Symbolic::quantify(const Node& node, std::size_t binder) {
  constexpr Count kMostOpenPasses = 4096;
  if (binder == node.binders.size()) return {kOne, value(node.parts[0])};
  const Name& name = program_.names[node.binders[binder]];
  const auto [low, high] = ends(name.type);
  const Range hull = exprs_.wholes_between(low, high);
  const bool fixed = exprs_.is_constant(low) && exprs_.is_constant(high);
  const auto size = hull.size(fixed ? kMostPasses / passes_ : std::min(kMostOpenPasses, kMostPasses / passes_));
  if (!size && fixed)
    program_.fail(name.at,
                  fmt::format("with those around it, this quantifier is past the limit of {} terms", kMostPasses));
  if (!size && node.recurs)
    program_.fail(name.at, "around a recursive call, a quantifier needs a short range with known ends");
  if (!size) return quantify_open(node, binder, low, high);
  const Op op = node.form == Node::Form::kAny ? Op::kOr : (node.form == Node::Form::kAll ? Op::kAnd : Op::kAdd);
  const Expr neutral = op == Op::kAnd ? kOne : kZero;
  const bool stops_early = op == Op::kAnd || (op == Op::kOr && !node.recurs);
  const Count outer = std::exchange(passes_, passes_ * std::max<Count>(1, *size));
  std::vector<Expr> terms;
  Quantified best{kZero, kZero};
  for (int i = 0; i < *size; ++i) {
    const Expr index = exprs_.constant(*hull.low + i);
    const Expr inside = exprs_.all({exprs_.between(low, index, high), is_new(name.type, index)});
    cells[name.cell] = member(name.type, index);
    Quantified inner;
    const auto [term, fault] = apart([&] { return (inner = quantify(node, binder + 1)).value; });
    add_term(terms, stops_early ? op : Op::kAdd, exprs_.choice(inside, term, neutral), exprs_.all({inside, fault}));
    if (node.form >= Node::Form::kLeast)
      best = better_of(best, {exprs_.all({inside, inner.exists}), term}, node.form == Node::Form::kGreatest);
    if (stops_early && terms.back() == exprs_.negation(neutral)) break;
  }
  passes_ = outer;
  cells[name.cell] = kNoExpr;
  return node.form >= Node::Form::kLeast ? best : Quantified{kOne, exprs_.make(op, std::move(terms))};
}

/// Over a range whose size is not known yet, as a sum.
Symbolic::Quantified Symbolic::quantify_open(const Node& node, std::size_t binder, Expr low, Expr high) {
  const Name& name = program_.names[node.binders[binder]];
  const auto fresh = [&] { return exprs_.add_variable({name.text, exprs_.wholes_between(low, high)}); };
  const int variable = fresh();
  const Expr index = exprs_.read(variable);
  cells[name.cell] = member(name.type, index);
  Quantified inner;
  auto [term, fault] = apart([&] { return (inner = quantify(node, binder + 1)).value; });
  cells[name.cell] = kNoExpr;
  const auto total = [&](Expr over, Expr end, Expr body) {
    return noted(exprs_.make(Op::kSum, {over, low, end, body}), node.at);
  };
  if (node.form == Node::Form::kAll) term = exprs_.negation(term);
  if (node.form <= Node::Form::kAll && fault != kZero) {
    const Expr earlier = exprs_.read(fresh());
    Substitution shifted(exprs_);
    shifted.bind(variable, earlier);
    fault = exprs_.all({fault, exprs_.equal(total(earlier, exprs_.minus(index, kOne), shifted(term)), kZero)});
  }
  fault_if(exprs_.at_most(kOne, total(index, high, fault)));
  if (node.form >= Node::Form::kLeast) {
    // Of all the terms, only the first that no other beats is counted.
    const int other = fresh();
    Substitution at_other(exprs_);
    at_other.bind(variable, exprs_.read(other));
    const Expr rival = at_other(term);
    const Expr is_better = node.form == Node::Form::kLeast ? exprs_.less(rival, term) : exprs_.less(term, rival);
    const Expr ties_earlier = exprs_.all({exprs_.equal(rival, term), exprs_.less(exprs_.read(other), index)});
    const Expr beaten =
        total(exprs_.read(other), high, exprs_.all({at_other(inner.exists), exprs_.any({is_better, ties_earlier})}));
    const Expr counts = exprs_.all({inner.exists, exprs_.equal(beaten, kZero)});
    return {exprs_.at_most(kOne, total(index, high, inner.exists)),
            total(index, high, exprs_.choice(counts, term, kZero))};
  }
  if (node.form >= Node::Form::kCount) return {kOne, total(index, high, term)};
  const Expr some = exprs_.at_most(kOne, total(index, high, term));
  return {kOne, node.form == Node::Form::kAll ? exprs_.negation(some) : some};
}

}  // namespace synth::language
