#include "kernel/boards/terms_json.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/json.hpp"
#include "kernel/boards/frame.hpp"

namespace synth::boards {
namespace {

struct Operation {
  Op op;
  std::string_view name;
  /// 0 for any number.
  std::size_t operands;
};

constexpr std::array<Operation, 11> kBoardOperations = {{{Op::kNot, "not", 1},
                                                         {Op::kAnd, "and", 0},
                                                         {Op::kOr, "or", 0},
                                                         {Op::kEqual, "=", 2},
                                                         {Op::kAtMost, "<=", 2},
                                                         {Op::kSelect, "select", 0},
                                                         {Op::kAdd, "+", 0},
                                                         {Op::kTimes, "*", 2},
                                                         {Op::kDivide, "/", 2},
                                                         {Op::kFloor, "floor", 1},
                                                         {Op::kModulo, "mod", 2}}};

Json variable_json(const Rules& rules, int variable, const Scope& scope) {
  const std::string& name = rules.exprs.variable(variable).name;
  for (std::size_t i = scope.indices.size(); i-- > 0;) {
    if (scope.indices[i] == variable) return Json::array({"index", i});
  }
  if (const auto found = std::ranges::find(scope.memory, variable); found != scope.memory.end())
    return Json::array({"memory", found - scope.memory.begin()});
  for (std::size_t i = 0; i < scope.places.size(); ++i) {
    if (std::ranges::count(rules.places[scope.places[i]].picks, variable, &Pick::variable) > 0)
      return Json::array({"picked", i, name});
  }
  return Json::array({"variable", name});
}

class TermParser {
 public:
  TermParser(Rules& rules, Scope scope) : rules_(rules), exprs_(rules.exprs), scope_(std::move(scope)) {}

  Expr term(const Field& field, int depth) {
    constexpr int kMostDepth = 200;
    if (depth > kMostDepth) field.fail("is nested too deeply");
    if (field.json().is_string()) {
      const auto value = Rational::parse(field.text());
      if (!value) field.fail("must be a fraction");
      return exprs_.constant(*value);
    }
    const std::vector<Field> items = field.items();
    if (items.size() < 2) field.fail("is no operation with its operands");
    const std::string name = items[0].text();
    if (name == "index") return exprs_.read(numbered(scope_.indices, field.items(2)[1]));
    if (name == "memory") return exprs_.read(numbered(scope_.memory, field.items(2)[1]));
    if (name == "picked") return picked(field.items(3));
    if (name == "variable" || name == "entry") return entry(field, items, depth);
    if (name == "sum") return sum(field.items(5), depth);
    const auto* found = std::ranges::find(kBoardOperations, name, &Operation::name);
    if (found == kBoardOperations.end() || (found->operands != 0 && found->operands + 1 != items.size()) ||
        (found->op == Op::kSelect && items.size() < 3))
      field.fail("is no operation with its operands");
    std::vector<Expr> operands = terms(std::span(items).subspan(1), depth);
    const auto is_truth = [&](Expr operand) { return exprs_.range(operand).is_truth(); };
    if (found->op <= Op::kOr && !std::ranges::all_of(operands, is_truth)) field.fail("needs truth values");
    return exprs_.make(found->op, std::move(operands));
  }

 private:
  std::vector<Expr> terms(std::span<const Field> fields, int depth) {
    std::vector<Expr> list;
    for (const Field& field : fields) list.push_back(term(field, depth + 1));
    return list;
  }

  [[nodiscard]] int named(const std::vector<int>& variables, const Field& name) const {
    const auto found = std::ranges::find(variables, name.text(), [&](int one) { return exprs_.variable(one).name; });
    if (found == variables.end()) name.fail("has no value there");
    return *found;
  }

  Expr picked(const std::vector<Field>& items) {
    std::vector<int> variables;
    for (const Pick& pick : rules_.places[numbered(scope_.places, items[1])].picks) variables.push_back(pick.variable);
    return exprs_.read(named(variables, items[2]));
  }

  Expr entry(const Field& field, const std::vector<Field>& items, int depth) {
    const int variable = named(scope_.variables, items[1]);
    const std::vector<Expr> indices = terms(std::span(items).subspan(2), depth);
    const auto array = rules_.arrays.find(variable);
    if (indices.size() != (array == rules_.arrays.end() ? 0 : array->second.indices.size()))
      field.fail("has the wrong number of indices");
    return indices.empty() ? exprs_.read(variable) : entry_of(exprs_, variable, indices);
  }

  Expr sum(const std::vector<Field>& items, int depth) {
    const std::vector<Expr> ends = terms(std::span(items).subspan(2, 2), depth);
    if (!exprs_.range(ends[0]).whole || !exprs_.range(ends[1]).whole) items[1].fail("must have whole ends");
    const Expr index = exprs_.read(scope_.indices.emplace_back(new_index(exprs_, items[1].text())));
    const Expr body = term(items[4], depth + 1);
    scope_.indices.pop_back();
    return exprs_.make(Op::kSum, {index, ends[0], ends[1], body});
  }

  Rules& rules_;
  Exprs& exprs_;
  Scope scope_;
};

}  // namespace

Json term_json(const Rules& rules, Expr term, const Scope& scope) {
  const Exprs& exprs = rules.exprs;
  const Op op = exprs.op(term);
  if (op == Op::kConstant) return exprs.value(term).text();
  if (op == Op::kVariable) return variable_json(rules, exprs.newest(term), scope);
  std::span<const Expr> operands = exprs.operands(term);
  Json list;
  if (op == Op::kEntry || op == Op::kSum) {
    list = Json::array({op == Op::kSum ? "sum" : "entry", exprs.variable(exprs.newest(operands[0])).name});
    operands = operands.subspan(1);
  } else {
    const auto* found = std::ranges::find(kBoardOperations, op, &Operation::op);
    if (found == kBoardOperations.end()) throw InputError("a plan can use only sums, products and comparisons");
    list = Json::array({found->name});
  }
  Scope inner = scope;
  if (op == Op::kSum) inner.indices.push_back(exprs.newest(exprs.operands(term)[0]));
  for (const Expr& operand : operands)
    list.push_back(term_json(rules, operand, &operand == &operands.back() ? inner : scope));
  return list;
}

Expr read_term(Rules& rules, const Field& field, const Scope& scope) { return TermParser(rules, scope).term(field, 0); }

Expr read_truth(Rules& rules, const Field& field, const Scope& scope) {
  const Expr term = read_term(rules, field, scope);
  if (!rules.exprs.range(term).is_truth()) field.fail("must be a truth value");
  return term;
}

Expr read_whole(Rules& rules, const Field& field, const Scope& scope) {
  const Expr term = read_term(rules, field, scope);
  if (!rules.exprs.range(term).whole) field.fail("must be a whole number");
  return term;
}

}  // namespace synth::boards
