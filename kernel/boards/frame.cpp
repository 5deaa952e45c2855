#include "kernel/boards/frame.hpp"

#include <algorithm>

#include "base/lists.hpp"

namespace synth::boards {

void Frame::bind(int variable, Expr value) {
  values_[variable] = value;
  images_.clear();
}

Frame Frame::after(const std::vector<std::pair<int, Expr>>& updates) {
  Frame next(*rules_);
  next.values_ = values_;
  for (const auto& [variable, value] : updates) next.values_[variable] = (*this)(value);
  return next;
}

Expr Frame::operator()(Expr expr) {
  if (values_.empty() || rules_->exprs.newest(expr) < values_.begin()->first) return expr;
  if (const auto known = images_.find(expr); known != images_.end()) return known->second;
  const Expr image = rebuilt(expr);
  return images_[expr] = image;
}

Expr Frame::rebuilt(Expr expr) {
  Exprs& exprs = rules_->exprs;
  const Op op = exprs.op(expr);
  if (op == Op::kVariable) return values_.contains(exprs.newest(expr)) ? values_.at(exprs.newest(expr)) : expr;
  if (op == Op::kEntry) return rebuilt_entry(expr);
  if (op == Op::kSum) return rebuilt_sum(expr);
  std::vector<Expr> operands = exprs.operands(expr);
  for (Expr& operand : operands) operand = (*this)(operand);
  return exprs.make(op, std::move(operands));
}

Expr Frame::rebuilt_entry(Expr entry) {
  Exprs& exprs = rules_->exprs;
  const std::vector<Expr>& operands = exprs.operands(entry);
  const int array = exprs.newest(operands[0]);
  std::vector<Expr> indices(operands.begin() + 1, operands.end());
  for (Expr& index : indices) index = (*this)(index);
  if (!values_.contains(array)) return entry_of(exprs, array, indices);
  return with_values(*rules_, values_.at(array), rules_->arrays.at(array).indices, indices);
}

Expr Frame::rebuilt_sum(Expr sum) {
  Exprs& exprs = rules_->exprs;
  const std::vector<Expr>& operands = exprs.operands(sum);
  const int old = exprs.newest(operands[0]);
  const Expr renamed = exprs.read(new_index(exprs, exprs.variable(old).name));
  Frame inner = after({});
  inner.bind(old, renamed);
  return exprs.make(Op::kSum, {renamed, (*this)(operands[1]), (*this)(operands[2]), inner(operands[3])});
}

Expr with_values(Rules& rules, Expr term, const std::vector<int>& variables, const std::vector<Expr>& values) {
  Frame frame(rules);
  for (std::size_t i = 0; i < variables.size(); ++i) frame.bind(variables[i], values.at(i));
  return frame(term);
}

int new_index(Exprs& exprs, const std::string& name) { return exprs.add_variable({name, {}}); }

std::vector<Expr> reads_of(const Exprs& exprs, const std::vector<int>& variables) {
  std::vector<Expr> reads;
  reads.reserve(variables.size());
  for (const int variable : variables) reads.push_back(exprs.read(variable));
  return reads;
}

Expr entry_of(Exprs& exprs, int array, const std::vector<Expr>& indices) {
  return exprs.make(Op::kEntry, joined({exprs.read(array)}, indices));
}

Expr sum_over(Exprs& exprs, const Box& box, Expr term) {
  for (std::size_t i = box.indices.size(); i-- > 0;)
    term = exprs.make(Op::kSum, {exprs.read(box.indices[i]), box.lows[i], box.highs[i], term});
  return term;
}

}  // namespace synth::boards
