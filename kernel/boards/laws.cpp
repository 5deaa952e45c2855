#include "kernel/boards/laws.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "kernel/boards/frame.hpp"
#include "kernel/boards/polynomial.hpp"

namespace synth::boards {
namespace {

Expr implies(Exprs& exprs, Expr premise, Expr conclusion) { return exprs.any({exprs.negation(premise), conclusion}); }

Expr same_point(Exprs& exprs, const Point& a, const Point& b) {
  std::vector<Expr> same;
  for (std::size_t i = 0; i < a.size(); ++i) same.push_back(exprs.equal(a[i], b[i]));
  return exprs.all(std::move(same));
}

Point new_point(Exprs& exprs, std::size_t size) {
  Point point;
  while (point.size() < size) point.push_back(exprs.read(new_index(exprs, "witness")));
  return point;
}

Expr in_box(Exprs& exprs, const Box& box, const Point& point) {
  std::vector<Expr> inside;
  for (std::size_t i = 0; i < point.size(); ++i)
    inside.push_back(exprs.all({exprs.is_whole(point[i]), exprs.between(box.lows[i], point[i], box.highs[i])}));
  return exprs.all(std::move(inside));
}

Expr term_at(Rules& rules, const Total& total, const Point& point) {
  return with_values(rules, total.term, total.box.indices, point);
}

bool adds_counts(const Exprs& exprs, Expr sum) {
  if (exprs.op(sum) != Op::kSum) return false;
  const Range& term = exprs.range(exprs.operands(sum)[3]);
  return term.whole && term.low >= Rational(0);
}

/// "Some i has some j with P, and Q" is "some i and j have P and Q", as long as j is new.
Expr opened(Rules& rules, Expr condition, std::vector<int>& variables) {
  Exprs& exprs = rules.exprs;
  std::vector<Expr> parts = exprs.operands(condition);
  if (exprs.op(condition) == Op::kAnd) {
    for (Expr& part : parts) part = opened(rules, part, variables);
    return exprs.all(std::move(parts));
  }
  if (exprs.op(condition) != Op::kAtMost || parts[0] != kOne || !adds_counts(exprs, parts[1])) return condition;
  const std::vector<Expr>& sum = exprs.operands(parts[1]);
  const Expr index = exprs.read(variables.emplace_back(new_index(exprs, "index")));
  const Expr term = with_values(rules, sum[3], {exprs.newest(sum[0])}, {index});
  const Expr positive = exprs.range(term).is_truth() ? term : exprs.at_most(kOne, term);
  return exprs.all({exprs.between(sum[1], index, sum[2]), opened(rules, positive, variables)});
}

}  // namespace

Expr congruence_law(Exprs& exprs, Expr first, Expr second) {
  Point a = exprs.operands(first);
  Point b = exprs.operands(second);
  if (exprs.op(first) != exprs.op(second) || (exprs.op(first) == Op::kEntry && a[0] != b[0])) return kOne;
  return implies(exprs, same_point(exprs, a, b), exprs.equal(first, second));
}

Expr remainder_law(Exprs& exprs, Expr remainder) {
  const Expr number = exprs.operands(remainder)[0];
  const Expr modulus = exprs.operands(remainder)[1];
  const auto is_reduced = [&](Expr value) {
    return exprs.all({exprs.at_most(kZero, value), exprs.less(value, modulus)});
  };
  std::vector<Expr> laws = {implies(exprs, exprs.less(kZero, modulus), is_reduced(remainder))};
  for (int quotient = -2; quotient <= 2; ++quotient) {
    const Expr rest = exprs.minus(number, exprs.times(exprs.constant(quotient), modulus));
    laws.push_back(implies(exprs, is_reduced(rest), exprs.equal(remainder, rest)));
  }
  return exprs.all(std::move(laws));
}

std::optional<Search> search_of(Rules& rules, Expr sum) {
  if (!adds_counts(rules.exprs, sum)) return std::nullopt;
  Search search{sum};
  search.condition = opened(rules, rules.exprs.at_most(kOne, sum), search.variables);
  return search;
}

Expr witness_law(Rules& rules, const Search& search) {
  Exprs& exprs = rules.exprs;
  const Expr witnessed = member_at(rules, search, new_point(exprs, search.variables.size()));
  return implies(exprs, exprs.at_most(kOne, search.sum), witnessed);
}

Expr member_at(Rules& rules, const Search& search, const Point& point) {
  std::vector<Expr> needs = {with_values(rules, search.condition, search.variables, point)};
  for (const Expr index : point) needs.push_back(rules.exprs.is_whole(index));
  return rules.exprs.all(std::move(needs));
}

Total total_of(const Exprs& exprs, Expr sum) {
  Total total{sum, {}, sum};
  const auto is_index = [&](Expr node) {
    return exprs.op(node) == Op::kVariable && std::ranges::count(total.box.indices, exprs.newest(node)) > 0;
  };
  const auto reads_an_index = [&](Expr term) { return std::ranges::any_of(nodes_of(exprs, term), is_index); };
  while (exprs.op(total.term) == Op::kSum) {
    const std::vector<Expr>& parts = exprs.operands(total.term);
    if (is_index(parts[0]) || reads_an_index(parts[1]) || reads_an_index(parts[2])) break;
    total.box.add(exprs.newest(parts[0]), parts[1], parts[2]);
    total.term = parts[3];
  }
  return total;
}

Expr difference_law(Rules& rules, const Total& first, const Total& second, const std::vector<Point>& points) {
  Exprs& exprs = rules.exprs;
  invariant(first.box.lows == second.box.lows && first.box.highs == second.box.highs, "the two sums have one box");
  const auto gain_at = [&](const Point& point) {
    return exprs.minus(term_at(rules, first, point), term_at(rules, second, point));
  };
  // Whether the point is in the box, and none of the first so many.
  const auto is_new = [&](const Point& point, std::size_t earlier) {
    std::vector<Expr> needs = {in_box(exprs, first.box, point)};
    for (std::size_t i = 0; i < earlier; ++i) needs.push_back(exprs.negation(same_point(exprs, point, points[i])));
    return exprs.all(std::move(needs));
  };
  std::vector<Expr> most = {second.sum};
  for (std::size_t i = 0; i < points.size(); ++i)
    most.push_back(exprs.choice(is_new(points[i], i), gain_at(points[i]), kZero));
  const Point elsewhere = new_point(exprs, first.box.indices.size());
  return exprs.any({exprs.at_most(first.sum, exprs.make(Op::kAdd, std::move(most))),
                    exprs.all({is_new(elsewhere, points.size()), exprs.less(kZero, gain_at(elsewhere))})});
}

Expr period_law(Rules& rules, const Total& total, int period) {
  Exprs& exprs = rules.exprs;
  const Box& box = total.box;
  const Expr modulus = exprs.constant(period);
  // The first point of each class, and its size where no side of the box is empty.
  std::vector<std::pair<Point, Expr>> classes = {{{}, kOne}};
  const Point witness = new_point(exprs, box.indices.size());
  Point first_like_it;
  for (std::size_t i = 0; i < box.indices.size(); ++i) {
    std::vector<std::pair<Point, Expr>> longer;
    for (int residue = 0; residue < period; ++residue) {
      const Expr first = exprs.plus(box.lows[i], exprs.constant(residue));
      const Expr steps = exprs.make(Op::kFloor, {exprs.make(Op::kDivide, {exprs.minus(box.highs[i], first), modulus})});
      for (auto [point, size] : classes) {
        point.push_back(first);
        longer.emplace_back(std::move(point), normal(exprs, exprs.times(size, exprs.plus(steps, kOne))));
      }
    }
    classes = std::move(longer);
    const Expr residue = exprs.make(Op::kModulo, {exprs.minus(witness[i], box.lows[i]), modulus});
    first_like_it.push_back(exprs.plus(box.lows[i], residue));
  }
  std::vector<Expr> parts;
  for (const auto& [point, size] : classes) parts.push_back(exprs.times(term_at(rules, total, point), size));
  const Expr known = exprs.choice(in_box(exprs, box, box.lows), exprs.make(Op::kAdd, std::move(parts)), kZero);
  const Expr repeats = exprs.equal(term_at(rules, total, witness), term_at(rules, total, first_like_it));
  return exprs.any({exprs.equal(total.sum, known), exprs.all({in_box(exprs, box, witness), exprs.negation(repeats)})});
}

}  // namespace synth::boards
