// Arrays of open size. One cell holds the entry as a term in the indices: a store is a choice on them, and a read puts
// values in their place.
#include <algorithm>

#include "kernel/arithmetic/point.hpp"
#include "kernel/games/language/symbolic.hpp"

namespace synth::language {
namespace {

Type type_of_axis(const Axis& axis) {
  if (axis.open_ends.empty()) return {.values = axis.values};
  return {.form = Type::Form::kRange, .ends = axis.open_ends};
}

}  // namespace

Box Symbolic::box_of(const Name& array) {
  Box box;
  for (const Axis& axis : array.axes) {
    const std::size_t number = box.indices.size();
    if (number == index_variables_.size())
      index_variables_.push_back(exprs_.add_variable({number < 3 ? std::string(1, "xyz"[number]) : "index", {}}));
    std::pair<Expr, Expr> limits = {kOne, kZero};
    if (!axis.open_ends.empty()) limits = ends(type_of_axis(axis));
    if (!axis.values.empty())
      limits = {exprs_.constant(std::ranges::min(axis.values)), exprs_.constant(std::ranges::max(axis.values))};
    box.add(index_variables_[number], limits.first, limits.second);
  }
  return box;
}

/// Any fault in it was met where the array was declared.
Box Symbolic::shape_of(const Name& array) {
  Box box = box_of(array);
  take_fault();
  return box;
}

bool Symbolic::is_set_by_parameters(const Name& name, const std::vector<int>& parameters) {
  if (name.fixed) return true;
  if (!name.is_open || name.assigned) return false;
  const std::vector<int> known = joined(parameters, shape_of(name).indices);
  const auto is_known = [&](int variable) { return std::ranges::count(known, variable) > 0; };
  return std::ranges::all_of(exprs_.variables_in({cells[name.cell]}), is_known);
}

/// Outside the box too, each entry is kept in the variable's range.
Expr Symbolic::stored_as_array(const Name& array, int variable, Exit& exit, Box& box) {
  const Range range = exprs_.variable(variable).range;
  const Expr entry = cells[array.cell];
  const Expr spare = exprs_.constant(range.low.value_or(range.high.value_or(0)));
  exit.updates.emplace_back(variable, exprs_.choice(in_range(exprs_, variable, entry), entry, spare));
  std::vector<Expr> operands = {exprs_.read(variable)};
  box = shape_of(array);
  for (const int index : box.indices) operands.push_back(exprs_.read(index));
  return exprs_.make(Op::kEntry, std::move(operands));
}

std::vector<Expr> Symbolic::open_indices(const Name& array) {
  std::vector<Expr> indices;
  for (const int variable : box_of(array).indices) indices.push_back(exprs_.read(variable));
  return indices;
}

std::vector<Expr> Symbolic::checked_indices(const Node& node) {
  std::vector<Expr> indices;
  for (const Axis& axis : program_.names[node.name].axes) {
    const Expr index = value(node.parts[indices.size()]);
    fault_if(exprs_.negation(contains(type_of_axis(axis), index)));
    // A fraction is a fault, so any entry will do for it.
    indices.push_back(exprs_.make(Op::kFloor, {index}));
  }
  return indices;
}

Expr Symbolic::open_entry(const Node& node) {
  const std::vector<Expr> indices = checked_indices(node);
  Substitution at(exprs_);
  for (std::size_t i = 0; i < indices.size(); ++i) at.bind(index_variables_.at(i), indices[i]);
  return at(cells[program_.names[node.name].cell]);
}

void Symbolic::fault_at_any_entry(const Name& array, Expr condition) {
  const Box box = box_of(array);
  for (std::size_t i = box.indices.size(); i-- > 0;) {
    const Expr index = exprs_.read(exprs_.add_variable({"index", {exprs_.range(box.lows[i]).low, {}}}));
    Substitution at(exprs_);
    at.bind(box.indices[i], index);
    const Expr there = exprs_.all({contains(type_of_axis(array.axes[i]), index), at(condition)});
    condition = exprs_.at_most(kOne, exprs_.make(Op::kSum, {index, box.lows[i], box.highs[i], there}));
  }
  fault_if(condition);
}

void Symbolic::declare_open(const Name& name, const Node& value) {
  const std::vector<Expr> indices = open_indices(name);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (name.axes[i].name >= 0) cells[program_.names[name.axes[i].name].cell] = indices[i];
  }
  const auto [entry, fault] = apart([&] { return stored(name, value); });
  fault_at_any_entry(name, fault);
  cells[name.cell] = entry;
  for (const Axis& axis : name.axes) {
    if (axis.name >= 0) cells[program_.names[axis.name].cell] = kNoExpr;
  }
}

Expr Symbolic::is_cell(const std::vector<Expr>& indices) {
  std::vector<Expr> same;
  for (const Expr index : indices) same.push_back(exprs_.equal(exprs_.read(index_variables_.at(same.size())), index));
  return exprs_.all(std::move(same));
}

/// For a target with no binders: whether the indices are those that it names, and the value.
std::pair<Expr, Expr> Symbolic::open_store(const Node& target, const Node& value) {
  return {is_cell(checked_indices(target)), stored(program_.names[target.name], value)};
}

}  // namespace synth::language
