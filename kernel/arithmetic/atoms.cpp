#include "kernel/arithmetic/atoms.hpp"

#include <algorithm>

#include "base/omega.hpp"
#include "base/poll.hpp"

namespace synth {

AtomCircuit::AtomCircuit(Exprs& exprs, Expr condition) : exprs_(exprs) {
  const int root = literal(condition);
  roots.push_back(root);
}

bool AtomCircuit::is_whole(const Term& direction) const {
  for (int i = 0; i < direction.width(); ++i) {
    if (direction.factor(i) != 0 && (!whole[i] || !direction.factor(i).is_whole())) return false;
  }
  return true;
}

int AtomCircuit::gate(std::vector<int> operands) {
  poll();
  std::ranges::sort(operands);
  operands.erase(std::unique(operands.begin(), operands.end()), operands.end());
  std::erase(operands, kTrue);
  if (operands.size() <= 1) return operands.empty() ? kTrue : operands[0];
  nodes.push_back({std::move(operands)});
  return static_cast<int>(nodes.size()) - 1;
}

std::pair<int, Rational> AtomCircuit::zero_of(Term gap) {
  const Rational scale = coprime_scale(gap) * gap.factors().back().sign();
  if (scale != 1) gap = scale * gap;
  const Rational limit = -gap.constant();
  const auto [entry, fresh] = direction_numbers_.try_emplace(std::move(gap) + limit, directions.size());
  if (fresh) {
    directions.push_back(entry->first);
    atoms_of.emplace_back();
  }
  return {entry->second, limit};
}

int AtomCircuit::atom(int direction, const Rational& limit, bool below) {
  Node node{{}, direction, {limit, below ? -1 : 0}, {limit, below ? 0 : 1}};
  if (is_whole(directions[direction])) {
    const Rational most = below && limit.is_whole() ? limit - 1 : limit.floor();
    node = {{}, direction, {most, 0}, {most + 1, 0}};
  }
  const auto [entry, fresh] = atoms_of[direction].try_emplace(node.most, nodes.size());
  if (fresh) nodes.push_back(std::move(node));
  return entry->second;
}

int AtomCircuit::at_most(const Term& a, const Term& b) {
  Term gap = a - b;
  if (gap.width() == 0) return gap.constant() <= 0 ? kTrue : -kTrue;
  const bool turns_round = gap.factors().back() < 0;
  const auto [direction, limit] = zero_of(std::move(gap));
  return turns_round ? -atom(direction, limit, true) : atom(direction, limit, false);
}

int AtomCircuit::equal(const Term& a, const Term& b) {
  Term gap = a - b;
  if (gap.width() == 0) return gap.constant() == 0 ? kTrue : -kTrue;
  const auto [direction, limit] = zero_of(std::move(gap));
  return gate({atom(direction, limit, false), -atom(direction, limit, true)});
}

int AtomCircuit::literal(Expr expr) {
  if (const auto known = literals_.find(expr); known != literals_.end()) return known->second;
  const Op op = exprs_.op(expr);
  const std::vector<Expr>& parts = exprs_.operands(expr);
  int made = 0;
  if (op == Op::kNot) {
    made = -literal(parts[0]);
  } else if (op == Op::kAnd || op == Op::kOr) {
    const int sign = op == Op::kAnd ? 1 : -1;
    std::vector<int> operands;
    for (const Expr part : parts) operands.push_back(sign * literal(part));
    made = sign * gate(std::move(operands));
  } else if (op == Op::kEqual || op == Op::kAtMost) {
    const Term left = term(parts[0]);
    made = op == Op::kEqual ? equal(left, term(parts[1])) : at_most(left, term(parts[1]));
  } else {
    made = at_most(1, term(expr));
  }
  return literals_[expr] = made;
}

Term AtomCircuit::new_column(bool is_whole) {
  whole.push_back(is_whole);
  return Term::variable(static_cast<int>(whole.size()) - 1);
}

/// What is whole anyway is taken out first, so that floors that differ only by that share a column.
Term AtomCircuit::floor_of(const Term& inner) {
  Term outside = inner.constant().floor();
  for (int i = 0; i < inner.width(); ++i) {
    if (whole[i] && inner.factor(i).is_whole()) outside.add(Term::variable(i), inner.factor(i));
  }
  const Term rest = inner - outside;
  if (rest.width() == 0) return outside;
  if (!floors_.contains(rest) && rest.constant() != 0) {
    // A fraction that is added only carries 1, or does not.
    const Term base = floor_of(rest - Term(rest.constant()));
    const Term carry = new_column(true);
    const int carries = at_most(base + 1, rest);
    const std::array breaches = {gate({carries, -equal(carry, 1)}), gate({-carries, -equal(carry, 0)})};
    roots.insert(roots.end(), {-breaches[0], -breaches[1], at_most(0, carry), at_most(carry, 1)});
    floors_[rest] = base + carry;
  } else if (!floors_.contains(rest)) {
    const Term column = floors_[rest] = new_column(true);
    roots.insert(roots.end(), {at_most(column, rest), -at_most(column + 1, rest)});
  }
  return outside + floors_[rest];
}

Term AtomCircuit::term(Expr expr) {
  if (const auto known = terms_.find(expr); known != terms_.end()) return known->second;
  const Expr linear = by_cases(exprs_, expr);
  if (linear == kNoExpr) throw InputError("a term is not linear");
  Term made = linear == expr ? new_term(expr) : term(linear);
  return terms_[expr] = std::move(made);
}

Term AtomCircuit::new_term(Expr expr) {
  const std::vector<Expr>& parts = exprs_.operands(expr);
  const Range& range = exprs_.range(expr);
  Term made;
  switch (exprs_.op(expr)) {
    case Op::kConstant: return exprs_.value(expr);
    case Op::kVariable:
      made = new_column(range.whole);
      column_of[exprs_.newest(expr)] = made.width() - 1;
      if (range.low) roots.push_back(at_most(*range.low, made));
      if (range.high) roots.push_back(at_most(made, *range.high));
      return made;
    case Op::kAdd:
      for (const Expr part : parts) made.add(term(part), 1);
      return made;
    case Op::kTimes: return exprs_.value(parts[0]) * term(parts[1]);
    case Op::kFloor: return floor_of(term(parts[0]));
    case Op::kModulo: {
      const Rational& modulus = exprs_.value(parts[1]);
      made = term(parts[0]);
      return modulus == 0 ? Term() : made - (modulus * floor_of((1 / modulus) * made));
    }
    default: break;
  }
  // A selection, or a truth value as a number: a column that equals the entry whose case holds.
  const bool selects = exprs_.op(expr) == Op::kSelect;
  const std::vector<Expr> entries = selects ? std::vector(parts.begin() + 1, parts.end()) : std::vector{kZero, kOne};
  std::vector<int> none;
  made = new_column(range.whole);
  for (int i = static_cast<int>(entries.size()) - 1; i >= 0; --i) {
    const int taken = i == 0 ? gate(none) : literal(selects ? exprs_.equal(parts[0], exprs_.constant(i)) : expr);
    none.push_back(-taken);
    const int defined = gate({taken, -equal(made, term(entries[i]))});
    roots.push_back(-defined);
  }
  return made;
}

}  // namespace synth
