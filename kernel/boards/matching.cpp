#include "kernel/boards/matching.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "base/lists.hpp"
#include "kernel/boards/polynomial.hpp"

namespace synth::boards {
namespace {

/// Collects values for variables. In a point, `kNoExpr` stands for a variable that has none yet.
class Matcher {
 public:
  Matcher(Exprs& exprs, Expr term, const std::vector<int>& variables)
      : nodes(nodes_of(exprs, term)), exprs_(exprs), variables_(variables), bound_(variables.begin(), variables.end()) {
    for (const Expr node : nodes) {
      if (exprs.op(node) == Op::kSum) bound_.insert(exprs.newest(exprs.operands(node)[0]));
    }
  }

  [[nodiscard]] Point blank() const { return Point(variables_.size(), kNoExpr); }

  /// Where the two sides differ by a multiple of one variable, and by nothing else that is bound.
  void solve(Expr left, Expr right, Point& point) {
    Polynomial gap = expanded(exprs_, exprs_.minus(left, right));
    for (std::size_t i = 0; i < variables_.size(); ++i) {
      const auto found = gap.find({exprs_.read(variables_[i])});
      if (found == gap.end()) continue;
      const Rational factor = Rational(-1) / gap.extract(found).mapped();
      // The constant is rounded apart, so that all the cells of a block give one term.
      const Rational offset = -(-factor * gap[{}]).floor();
      gap.erase(std::vector<Expr>());
      const Expr rest = exprs_.make(Op::kFloor, {exprs_.times(exprs_.constant(factor), term_of(exprs_, gap))});
      const Expr value = normal(exprs_, exprs_.plus(rest, exprs_.constant(offset)));
      const auto is_bound = [&](int variable) { return bound_.contains(variable); };
      if (std::ranges::none_of(exprs_.variables_in({value}), is_bound)) point[i] = value;
      return;
    }
  }

  void add(const Point& point) {
    if (point != blank()) found_.insert(point);
  }

  /// Fills the gaps of each point in every way, from the values that the variable has in the others.
  [[nodiscard]] std::vector<Point> completed() const {
    constexpr std::size_t kMostPoints = 400;
    std::set<Point> points = found_;
    for (std::size_t i = 0; i < variables_.size(); ++i) {
      std::set<Point> filled;
      for (Point point : points) {
        if (point[i] != kNoExpr) {
          filled.insert(point);
          continue;
        }
        for (const Point& other : found_) {
          point[i] = other[i];
          if (other[i] != kNoExpr && filled.size() < kMostPoints) filled.insert(point);
        }
      }
      points = std::move(filled);
    }
    return {points.begin(), points.end()};
  }

  const std::vector<Expr> nodes;

 private:
  Exprs& exprs_;
  const std::vector<int>& variables_;
  std::set<int> bound_;
  std::set<Point> found_;
};

/// Nothing unless the condition bounds the one variable twice.
std::vector<Point> ends_of_run(Exprs& exprs, Expr condition, const std::vector<int>& variables) {
  if (variables.size() != 1 || exprs.op(condition) != Op::kAnd) return {};
  Matcher matcher(exprs, condition, variables);
  for (const Expr part : exprs.operands(condition)) {
    Point point = matcher.blank();
    if (exprs.op(part) == Op::kAtMost) matcher.solve(exprs.operands(part)[0], exprs.operands(part)[1], point);
    matcher.add(point);
  }
  const std::vector<Point> ends = matcher.completed();
  return ends.size() > 1 ? ends : std::vector<Point>();
}

/// Of a remainder or a quotient by a constant, and otherwise 1.
Count divisor_of(const Exprs& exprs, Expr node) {
  const std::vector<Expr>& parts = exprs.operands(node);
  if (exprs.op(node) == Op::kModulo && exprs.is_constant(parts[1])) return exprs.value(parts[1]).count().value_or(1);
  if (exprs.op(node) != Op::kFloor || exprs.op(parts[0]) != Op::kTimes) return 1;
  const Expr factor = exprs.operands(parts[0])[0];
  return exprs.is_constant(factor) ? computed(Op::kDivide, 1, exprs.value(factor)).count().value_or(1) : 1;
}

}  // namespace

std::vector<Point> points_reading(Exprs& exprs, Expr term, const std::vector<int>& variables,
                                  const std::vector<Expr>& entries) {
  Matcher matcher(exprs, term, variables);
  for (const Expr node : matcher.nodes) {
    if (exprs.op(node) != Op::kEntry) continue;
    const std::vector<Expr>& pattern = exprs.operands(node);
    for (const Expr entry : entries) {
      if (exprs.operands(entry)[0] != pattern[0]) continue;
      Point point = matcher.blank();
      for (std::size_t i = 1; i < pattern.size(); ++i) matcher.solve(pattern[i], exprs.operands(entry)[i], point);
      matcher.add(point);
    }
  }
  return matcher.completed();
}

std::vector<Point> points_compared(Exprs& exprs, Expr term, const std::vector<int>& variables) {
  Matcher matcher(exprs, term, variables);
  for (const Expr node : matcher.nodes) {
    if (exprs.op(node) != Op::kEqual && exprs.op(node) != Op::kAtMost) continue;
    Point point = matcher.blank();
    matcher.solve(exprs.operands(node)[0], exprs.operands(node)[1], point);
    matcher.add(point);
    if (exprs.op(node) != Op::kEqual || point.size() > 1 || point[0] == kNoExpr) continue;
    for (const int step : {-1, 1}) matcher.add({normal(exprs, exprs.plus(point[0], exprs.constant(step)))});
  }
  return matcher.completed();
}

std::vector<Point> points_stored(Exprs& exprs, Expr term, const std::vector<int>& variables) {
  Matcher matcher(exprs, term, variables);
  for (const Expr node : matcher.nodes) {
    Point point = matcher.blank();
    for (const Expr part : exprs.op(node) == Op::kAnd ? exprs.operands(node) : std::vector{node}) {
      if (exprs.op(part) == Op::kEqual) matcher.solve(exprs.operands(part)[0], exprs.operands(part)[1], point);
    }
    if (std::ranges::count(point, kNoExpr) == 0) matcher.add(point);
  }
  return matcher.completed();
}

std::vector<Point> points_ending_runs(Exprs& exprs, Expr term, const std::vector<int>& variables) {
  std::vector<Point> ends;
  for (const Expr node : nodes_of(exprs, term)) ends = joined(std::move(ends), ends_of_run(exprs, node, variables));
  return ends;
}

Expr unstored(Exprs& exprs, Expr term, const std::vector<int>& variables) {
  const Op op = exprs.op(term);
  std::vector<Expr> operands = exprs.operands(term);
  if (operands.empty() || op == Op::kSum) return term;
  if (!ends_of_run(exprs, term, variables).empty()) return kZero;
  if (op == Op::kEqual) {
    Matcher matcher(exprs, term, variables);
    Point point = matcher.blank();
    matcher.solve(operands[0], operands[1], point);
    if (point != matcher.blank()) return kZero;
  }
  for (Expr& operand : operands) operand = unstored(exprs, operand, variables);
  return exprs.make(op, std::move(operands));
}

std::vector<Point> cells_paired(const Exprs& exprs, Expr term, const std::vector<int>& variables) {
  std::vector<Point> cells;
  for (const Expr node : nodes_of(exprs, term)) {
    if (exprs.op(node) != Op::kEntry) continue;
    const Point cell(exprs.operands(node).begin() + 1, exprs.operands(node).end());
    const std::vector<int> read = exprs.variables_in(cell);
    const bool is_a_map = cell.size() == variables.size() && std::ranges::is_permutation(read, variables);
    if (is_a_map && period_of(exprs, cell) > 1) cells.push_back(cell);
  }
  return cells;
}

int period_of(const Exprs& exprs, const std::vector<Expr>& terms) {
  constexpr Count kMostPeriod = 12;
  Count period = 1;
  for (const Expr term : terms) {
    for (const Expr node : nodes_of(exprs, term)) {
      const Count divisor = divisor_of(exprs, node);
      if (divisor > 0 && divisor <= kMostPeriod) period = std::lcm(period, divisor);
    }
  }
  return period > kMostPeriod ? 1 : static_cast<int>(period);
}

bool may_be(const Exprs& exprs, At& at, Expr condition, bool truth) {
  const Op op = exprs.op(condition);
  const std::vector<Expr>& parts = exprs.operands(condition);
  const auto part_may_be = [&](Expr part) { return may_be(exprs, at, part, truth); };
  if (op == Op::kNot) return may_be(exprs, at, parts[0], !truth);
  if (op == Op::kAnd || op == Op::kOr)
    return (op == Op::kAnd) == truth ? std::ranges::all_of(parts, part_may_be)
                                     : std::ranges::any_of(parts, part_may_be);
  return has_op(exprs, condition, Op::kEntry) || has_op(exprs, condition, Op::kSum) || at.holds(condition) == truth;
}

bool has_op(const Exprs& exprs, Expr term, Op op) {
  return std::ranges::any_of(nodes_of(exprs, term), [&](Expr node) { return exprs.op(node) == op; });
}

}  // namespace synth::boards
