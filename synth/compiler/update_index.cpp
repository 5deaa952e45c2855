#include "synth/compiler/update_index.hpp"

#include <set>

namespace synth {

bool UpdateIndex::is_test(Expr expr) const {
  return expr != kNoExpr && exprs_.op(expr) == Op::kEqual && exprs_.is_constant(exprs_.operands(expr)[1]);
}

std::vector<Expr> UpdateIndex::tests_in(Expr value, Expr old) const {
  std::vector<Expr> tests;
  std::set<Expr> seen = {old};
  // Each of these must come to `old` where all the tests fail.
  for (std::vector<Expr> todo = {value}; !todo.empty();) {
    const Expr expr = todo.back();
    todo.pop_back();
    if (!seen.insert(expr).second) continue;
    const Op op = exprs_.op(expr);
    const std::vector<Expr>& parts = exprs_.operands(expr);
    const std::size_t before = todo.size();
    if (op == Op::kSelect && is_test(parts[0])) {
      tests.push_back(parts[0]);
      todo.push_back(parts[1]);
    } else if (op == Op::kSelect) {
      todo.insert(todo.end(), parts.begin() + 1, parts.end());
    } else if (op == Op::kOr || op == Op::kAnd) {
      for (const Expr part : parts) {
        const Expr negated = exprs_.op(part) == Op::kNot ? exprs_.operands(part)[0] : kNoExpr;
        const Expr test = op == Op::kOr ? part : negated;
        is_test(test) ? tests.push_back(test) : todo.push_back(part);
      }
    }
    if (todo.size() == before) return {};
  }
  return tests;
}

void UpdateIndex::add(int variable, Expr value) {
  const std::vector<Expr> tests = tests_in(value, exprs_.read(variable));
  if (tests.empty()) untested_.emplace_back(variable, value);
  for (const Expr test : tests)
    tested_[exprs_.operands(test)[0]].emplace(exprs_.operands(test)[1], Update(variable, value));
}

std::map<int, Expr> UpdateIndex::under(Substitution& picks) const {
  std::map<int, Expr> values(untested_.begin(), untested_.end());
  for (const auto& [offset, updates] : tested_) {
    const Expr at = picks(offset);
    auto [entry, end] = exprs_.is_constant(at) ? updates.equal_range(at) : std::pair(updates.begin(), updates.end());
    for (; entry != end; ++entry) values.insert(entry->second);
  }
  for (auto& entry : values) entry.second = picks(entry.second);
  return values;
}

}  // namespace synth
