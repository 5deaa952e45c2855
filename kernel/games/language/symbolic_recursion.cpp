// A recursive `def`, written out. Each call with constant arguments is an unknown, and its body is an equation. No
// unknown stands under a negation, so there is a least solution. Starting from false, each round of the equations makes
// one more unknown true until none is left to, so as many rounds as there are unknowns reach that solution in every
// state. Whether a call meets a fault is another unknown, of equations that are solved in the same way.
#include <fmt/format.h>

#include <algorithm>

#include "kernel/games/language/symbolic.hpp"

namespace synth::language {
namespace {

Substitution with_solutions(Exprs& exprs, const std::map<int, Expr>& solutions) {
  Substitution known(exprs);
  for (const auto& [variable, value] : solutions) known.bind(variable, value);
  return known;
}

/// Adds the least solution of the equations that have none yet.
void solve_least(Exprs& exprs, const std::vector<Equation>& equations, std::map<int, Expr>& solutions) {
  std::vector<Equation> open;
  for (const Equation& equation : equations) {
    const bool is_plain = exprs.is_constant(equation.condition);
    if (solutions.try_emplace(equation.variable, is_plain ? equation.condition : kZero).second && !is_plain)
      open.push_back(equation);
  }
  bool changed = true;
  for (std::size_t round = 0; round < open.size() && std::exchange(changed, false); ++round) {
    Substitution before = with_solutions(exprs, solutions);
    for (const auto& [variable, condition] : open) {
      const Expr now = before(condition);
      changed = std::exchange(solutions[variable], now) != now || changed;
    }
  }
}

}  // namespace

/// For the call's truth and its fault. An argument that is not constant is taken case by case.
std::pair<Expr, Expr> Symbolic::stand_ins(Calls& calls, const Node& node, std::vector<Expr>& arguments) {
  Values values;
  for (Expr& argument : arguments) {
    if (exprs_.is_constant(argument)) {
      values.push_back(exprs_.value(argument));
      continue;
    }
    const Expr open = argument;
    const Range range = exprs_.range(open);
    if (!range.size(kMostCalls))
      program_.fail(node.at, "a recursive def needs arguments with few values: give what they read a finite type");
    std::vector<Expr> truths = {exprs_.plus(open, exprs_.constant(-*range.low))};
    std::vector<Expr> faults = truths;
    for (Rational one = *range.low; one <= *range.high; one = one + 1) {
      argument = exprs_.constant(one);
      const auto [truth, fault] = stand_ins(calls, node, arguments);
      truths.push_back(truth);
      faults.push_back(fault);
    }
    argument = open;
    return {exprs_.make(Op::kSelect, std::move(truths)), exprs_.make(Op::kSelect, std::move(faults))};
  }
  const auto [found, fresh] = calls.numbers.try_emplace(values, calls.arguments.size());
  if (fresh) {
    if (calls.arguments.size() == kMostCalls)
      program_.fail(node.at,
                    fmt::format("this def calls itself in over {} ways: say where its arguments end", kMostCalls));
    calls.arguments.push_back(std::move(values));
    for (auto* equations : {&calls.truths, &calls.faults})
      equations->push_back({exprs_.add_variable(Variable::over("call", {0, 1})), kNoExpr});
  }
  return {exprs_.read(calls.truths[found->second].variable), exprs_.read(calls.faults[found->second].variable)};
}

/// Gives each new call its equations, and those that it makes in turn.
void Symbolic::unfold(Calls& calls, const Name& def) {
  const std::size_t first = calls.solutions.size() / 2;
  if (first == calls.arguments.size()) return;
  calls.unfolding = true;
  const Count outer = std::exchange(passes_, 1);
  for (std::size_t number = first; number < calls.arguments.size(); ++number) {
    std::vector<Expr> arguments;
    for (const Rational& one : calls.arguments[number]) arguments.push_back(exprs_.constant(one));
    const auto [truth, fault] = apart([&] { return body_at(def, arguments); });
    calls.truths[number].condition = truth;
    calls.faults[number].condition = fault;
  }
  passes_ = outer;
  calls.unfolding = false;
  solve_least(exprs_, calls.truths, calls.solutions);
  solve_least(exprs_, calls.faults, calls.solutions);
  const auto equations = std::make_shared<const std::vector<Equation>>(calls.truths);
  for (const Equation& equation : calls.truths)
    recursions[calls.solutions.at(equation.variable)] = {equations, equation.variable};
}

Expr Symbolic::recursive_call(const Node& node, std::vector<Expr> arguments) {
  const Name& def = program_.names[node.name];
  std::vector<Expr> memory;
  for (const int index : def.reads) {
    const auto first = cells.begin() + program_.names[index].cell;
    memory.insert(memory.end(), first, first + program_.names[index].size);
  }
  Calls& calls = calls_[{node.name, std::move(memory)}];
  const auto [truth, fault] = stand_ins(calls, node, arguments);
  if (calls.unfolding) {
    fault_if(fault);
    return truth;
  }
  unfold(calls, def);
  Substitution solved = with_solutions(exprs_, calls.solutions);
  fault_if(solved(fault));
  return solved(truth);
}

}  // namespace synth::language
