#include "kernel/boards/polynomial.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/poll.hpp"

namespace synth::boards {
namespace {

void add_product(Polynomial& total, std::vector<Expr> product, const Rational& factor) {
  poll();
  std::ranges::sort(product);
  Rational& entry = total[product];
  entry = entry + factor;
  if (entry == 0) total.erase(product);
}

/// A whole multiple of whole terms comes out of the floor.
Polynomial expanded_floor(Exprs& exprs, Expr inner) {
  const auto is_whole = [&](Expr term) { return exprs.range(term).whole; };
  Polynomial outside;
  Polynomial inside;
  for (const auto& [product, factor] : expanded(exprs, inner))
    add_product(factor.is_whole() && std::ranges::all_of(product, is_whole) ? outside : inside, product, factor);
  const Expr rest = exprs.make(Op::kFloor, {term_of(exprs, inside)});
  if (exprs.is_constant(rest)) {
    add_product(outside, {}, exprs.value(rest));
  } else {
    add_product(outside, {rest}, 1);
  }
  return outside;
}

}  // namespace

Polynomial expanded(Exprs& exprs, Expr term) {
  const std::vector<Expr>& operands = exprs.operands(term);
  Polynomial total;
  switch (exprs.op(term)) {
    case Op::kConstant: add_product(total, {}, exprs.value(term)); break;
    case Op::kAdd:
      for (const Expr operand : operands) {
        for (const auto& [product, factor] : expanded(exprs, operand)) add_product(total, product, factor);
      }
      break;
    case Op::kTimes: {
      const Polynomial right = expanded(exprs, operands[1]);
      for (const auto& [first, a] : expanded(exprs, operands[0])) {
        for (const auto& [second, b] : right) add_product(total, joined(first, second), a * b);
      }
      break;
    }
    case Op::kFloor: return expanded_floor(exprs, operands[0]);
    default: add_product(total, {term}, 1);
  }
  return total;
}

Expr term_of(Exprs& exprs, const Polynomial& polynomial) {
  std::vector<Expr> parts;
  for (const auto& [product, factor] : polynomial) {
    Expr part = kOne;
    for (const Expr term : product) part = exprs.times(part, term);
    parts.push_back(exprs.times(exprs.constant(factor), part));
  }
  return exprs.make(Op::kAdd, std::move(parts));
}

}  // namespace synth::boards
