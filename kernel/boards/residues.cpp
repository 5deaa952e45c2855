#include "kernel/boards/residues.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "kernel/arithmetic/point.hpp"
#include "kernel/boards/frame.hpp"
#include "kernel/boards/matching.hpp"
#include "kernel/boards/polynomial.hpp"

namespace synth::boards {
namespace {

/// The indices of all the entries that the term reads.
std::vector<Expr> indices_read(const Exprs& exprs, Expr term) {
  std::vector<Expr> indices;
  for (const Expr node : nodes_of(exprs, term)) {
    const std::vector<Expr>& operands = exprs.operands(node);
    if (exprs.op(node) == Op::kEntry) indices.insert(indices.end(), operands.begin() + 1, operands.end());
  }
  return indices;
}

/// The equation, divided by what its unknowns' factors share. That shows 4p + 1 = 4q + 2 to be false.
Expr in_lowest_terms(Exprs& exprs, Expr left, Expr right) {
  Polynomial unknowns = expanded(exprs, exprs.minus(left, right));
  const Rational constant = unknowns[{}];
  unknowns.erase(std::vector<Expr>());
  if (unknowns.empty()) return constant == 0 ? kOne : kZero;
  Rational shared;
  for (const auto& [product, factor] : unknowns) shared = gcd(shared, factor);
  shared = shared * unknowns.begin()->second.sign();
  for (auto& [product, factor] : unknowns) factor = factor / shared;
  return exprs.equal(term_of(exprs, unknowns), exprs.constant(-constant / shared));
}

/// For a step whose operands are worked out.
Expr worked_out_step(Exprs& exprs, Expr step) {
  const Op op = exprs.op(step);
  const std::vector<Expr>& parts = exprs.operands(step);
  if (op == Op::kFloor) return normal(exprs, step);
  if (op == Op::kEqual) return in_lowest_terms(exprs, parts[0], parts[1]);
  if (op == Op::kAtMost) {
    const Expr gap = normal(exprs, exprs.minus(parts[0], parts[1]));
    return exprs.is_constant(gap) ? exprs.at_most(gap, kZero) : step;
  }
  if (op != Op::kModulo || !exprs.is_constant(parts[1]) || parts[1] == kZero) return step;
  const Expr quotient = exprs.make(Op::kFloor, {exprs.make(Op::kDivide, parts)});
  const Expr rest = normal(exprs, exprs.minus(parts[0], exprs.times(parts[1], quotient)));
  return exprs.is_constant(rest) ? rest : step;
}

Expr worked_out_once(Exprs& exprs, Expr term, std::unordered_map<Expr, Expr>& images) {
  std::vector<Expr> operands = exprs.operands(term);
  if (operands.empty() || exprs.op(term) == Op::kSum) return term;
  if (const auto known = images.find(term); known != images.end()) return known->second;
  for (Expr& operand : operands) operand = worked_out_once(exprs, operand, images);
  const Expr image = worked_out_step(exprs, exprs.make(exprs.op(term), std::move(operands)));
  return images[term] = image;
}

}  // namespace

int block_side(const Exprs& exprs, Expr condition) { return period_of(exprs, indices_read(exprs, condition)); }

std::vector<Expr> residue_cases(Rules& rules, Expr condition, int side, int oldest) {
  constexpr std::size_t kMostCases = 64;
  Exprs& exprs = rules.exprs;
  std::vector<Expr> cases = {condition};
  if (side == 1) return cases;
  const std::vector<int> in_indices = exprs.variables_in(indices_read(exprs, condition));
  for (const int variable : exprs.variables_in({condition})) {
    const bool is_number = !rules.arrays.contains(variable) && exprs.variable(variable).range.whole;
    const bool is_wanted = variable >= oldest && std::ranges::count(in_indices, variable) > 0;
    if (!is_number || !is_wanted || cases.size() * side > kMostCases) continue;
    const Expr corner = exprs.times(exprs.constant(side), exprs.read(new_index(exprs, "block")));
    for (const Expr earlier : std::exchange(cases, {})) {
      for (int residue = 0; residue < side; ++residue) {
        const Expr value = exprs.plus(corner, exprs.constant(residue));
        cases.push_back(
            exprs.all({in_range(exprs, variable, value), with_values(rules, earlier, {variable}, {value})}));
      }
    }
  }
  return cases;
}

Expr worked_out(Exprs& exprs, Expr term) {
  std::unordered_map<Expr, Expr> images;
  return worked_out_once(exprs, term, images);
}

}  // namespace synth::boards
