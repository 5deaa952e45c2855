#include "strategy/boards/position.hpp"

#include <algorithm>
#include <cmath>

#include "base/poll.hpp"

namespace synth::boards {
namespace {

/// A third of three may be just below 1.
double rounded_down(double number) { return std::floor(number + 1e-7); }

double calculated(Op op, double a, double b) {
  switch (op) {
    case Op::kEqual: return std::abs(a - b) < 1e-7 ? 1 : 0;
    case Op::kAtMost: return a <= b + 1e-7 ? 1 : 0;
    case Op::kTimes: return a * b;
    case Op::kDivide: return b == 0 ? 0 : a / b;
    case Op::kModulo: return b == 0 ? 0 : a - (b * rounded_down(a / b));
    default: return computed(op, Rational::of(std::llround(a)), Rational::of(std::llround(b))).approximate();
  }
}

}  // namespace

void Position::set(int variable, double value) {
  if (std::ssize(values) <= variable) values.resize(variable + 1);
  values[variable] = value;
}

void Calculator::catch_up(Position& at) {
  const Exprs& exprs = rules.exprs;
  for (Expr expr = static_cast<Expr>(nodes_.size()); expr < exprs.size(); ++expr) {
    const std::vector<Expr>& operands = exprs.operands(expr);
    const Op op = exprs.op(expr);
    nodes_.push_back({op, exprs.newest(op == Op::kEntry || op == Op::kSum ? operands[0] : expr),
                      op == Op::kConstant ? exprs.value(expr).approximate() : 0, operands.data(),
                      static_cast<int>(operands.size()), op == Op::kSum && exprs.range(expr).low.has_value()});
  }
  if (std::ssize(at.values) < exprs.variables()) at.values.resize(exprs.variables());
  if (steps > most_steps) throw OutOfSteps();
}

double Calculator::value(Position& at, Expr term) {
  catch_up(at);
  return compute(at, term);
}

double Calculator::compute(Position& at, Expr term) {
  const Node& node = nodes_[term];
  const Expr* parts = node.operands;
  ++steps;
  switch (node.op) {
    case Op::kConstant: return node.constant;
    case Op::kVariable: return at.values[node.variable];
    case Op::kNot: return compute(at, parts[0]) == 0 ? 1 : 0;
    case Op::kAnd:
    case Op::kOr: {
      const double decisive = node.op == Op::kOr ? 1 : 0;
      for (int i = 0; i < node.count; ++i) {
        if (compute(at, parts[i]) == decisive) return decisive;
      }
      return 1 - decisive;
    }
    case Op::kSelect: {
      const double index = compute(at, parts[0]);
      return compute(at, parts[index >= 0 && index < node.count - 1 ? 1 + static_cast<int>(index) : 1]);
    }
    case Op::kAdd: {
      double total = 0;
      for (int i = 0; i < node.count; ++i) total += compute(at, parts[i]);
      return total;
    }
    case Op::kFloor: return rounded_down(compute(at, parts[0]));
    case Op::kEntry: return entry(at, node);
    case Op::kSum: return sum(at, node, HUGE_VAL);
    default: break;
  }
  if (node.op == Op::kAtMost && parts[0] == kOne && nodes_[parts[1]].only_grows)
    return sum(at, nodes_[parts[1]], 1) >= 1 ? 1 : 0;
  const double first = compute(at, parts[0]);
  return calculated(node.op, first, node.count == 1 ? first : compute(at, parts[1]));
}

double Calculator::entry(Position& at, const Node& node) {
  for (const auto& [variable, grid] : at.grids) {
    if (variable != node.variable) continue;
    std::size_t offset = 0;
    for (int i = 1; i < node.count; ++i) {
      const double index = compute(at, node.operands[i]) - grid->lows[i - 1];
      if (index < 0 || index >= grid->sizes[i - 1]) return 0;
      offset = (offset * grid->sizes[i - 1]) + static_cast<std::size_t>(index);
    }
    return grid->cells[offset];
  }
  return 0;
}

double Calculator::sum(Position& at, const Node& node, double enough) {
  const Count first = std::llround(compute(at, node.operands[1]));
  const Count last = std::llround(compute(at, node.operands[2]));
  const double outer = at.values[node.variable];
  double total = 0;
  poll();
  for (Count index = first; index <= last && total < enough; ++index) {
    if (steps > most_steps) throw OutOfSteps();
    at.values[node.variable] = static_cast<double>(index);
    total += compute(at, node.operands[3]);
  }
  at.values[node.variable] = outer;
  return total;
}

bool Calculator::any_point(Position& at, const Box& box, const std::function<bool()>& visit, std::size_t from) {
  if (from == box.indices.size()) return visit();
  poll();
  const Count last = std::llround(value(at, box.highs[from]));
  for (Count index = std::llround(value(at, box.lows[from])); index <= last; ++index) {
    at.values[box.indices[from]] = static_cast<double>(index);
    if (any_point(at, box, visit, from + 1)) return true;
  }
  return false;
}

std::shared_ptr<const Grid> Calculator::grid_of(Position& at, const Box& box, Expr entry) {
  auto grid = std::make_shared<Grid>();
  for (std::size_t i = 0; i < box.indices.size(); ++i) {
    grid->lows.push_back(static_cast<int>(value(at, box.lows[i])));
    grid->sizes.push_back(std::max(0, static_cast<int>(value(at, box.highs[i])) + 1 - grid->lows[i]));
  }
  any_point(at, box, [&] {
    grid->cells.push_back(value(at, entry));
    return false;
  });
  return grid;
}

Position Calculator::before_start(const Numbers& size) const {
  Position at;
  for (std::size_t i = 0; i < size.size(); ++i) at.set(rules.parameters[i], size[i]);
  return at;
}

const Exit& Calculator::step(Position& at) {
  poll();
  const auto is_taken = [&](const Exit& one) { return holds(at, one.when); };
  const Exit& exit = *std::ranges::find_if(place(at).exits, is_taken);
  at.end = exit.end;
  if (at.is_over()) return exit;
  Position next = at;
  for (const auto& [variable, term] : exit.updates) {
    if (const auto array = rules.arrays.find(variable); array != rules.arrays.end()) {
      std::erase_if(next.grids, [&](const auto& grid) { return grid.first == array->first; });
      next.grids.emplace_back(variable, grid_of(at, array->second, term));
    } else {
      next.set(variable, value(at, term));
    }
  }
  at = std::move(next);
  at.place = exit.place;
  if (const auto ending = std::ranges::find_if(place(at).endings, is_taken); ending != place(at).endings.end())
    at.end = ending->end;
  return exit;
}

void Calculator::go_on(Position& at) {
  while (!at.is_over() && place(at).picks.empty()) step(at);
}

Position Calculator::start(const Numbers& size) {
  Position at = before_start(size);
  go_on(at);
  return at;
}

Position Calculator::after(Position at, const Numbers& picks) {
  set_picks(at, picks);
  step(at);
  go_on(at);
  return at;
}

void Calculator::set_picks(Position& at, const Numbers& picks) const {
  for (std::size_t i = 0; i < picks.size(); ++i) at.set(place(at).picks[i].variable, picks[i]);
}

bool Calculator::is_legal(Position& at, const Numbers& picks) {
  set_picks(at, picks);
  return holds(at, place(at).legal);
}

std::vector<Numbers> Calculator::moves(Position& at, Expr condition, std::size_t most) {
  const Place& here = place(at);
  Box choices;
  for (const Pick& pick : here.picks) choices.add(pick.variable, pick.low, pick.high);
  std::vector<Numbers> found;
  any_point(at, choices, [&] {
    if (!holds(at, here.legal) || !holds(at, condition)) return false;
    found.emplace_back();
    for (const int variable : choices.indices) found.back().push_back(at.values[variable]);
    return found.size() == most;
  });
  return found;
}

}  // namespace synth::boards
