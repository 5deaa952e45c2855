#include "synth/compiler/finishes.hpp"

#include <algorithm>
#include <set>

#include "base/lists.hpp"
#include "kernel/arithmetic/sums.hpp"

namespace synth {
namespace {

bool has_few_nodes(const Exprs& exprs, std::vector<Expr> todo) {
  constexpr std::size_t kMostNodes = 600;
  std::set<Expr> seen;
  while (!todo.empty() && seen.size() <= kMostNodes) {
    const Expr expr = todo.back();
    todo.pop_back();
    if (seen.insert(expr).second) todo.insert(todo.end(), exprs.operands(expr).begin(), exprs.operands(expr).end());
  }
  return todo.empty();
}

}  // namespace

std::vector<Finish> finishes_at(Exprs& exprs, const Place& place, Side side) {
  std::vector<Finish> finishes;
  std::vector<Expr> not_earlier;
  for (const Exit& ending : place.endings) {
    if (ending.score != kNoExpr || !has_few_nodes(exprs, joined(not_earlier, {ending.when}))) break;
    if (ending.end != win_of(side)) {
      not_earlier.push_back(exprs.negation(ending.when));
      continue;
    }
    // Of several lists of alternatives, the shortest says most.
    std::vector<Expr> parts = parts_of(exprs, Op::kAnd, ending.when);
    const auto list = std::ranges::min_element(
        parts, {}, [&](Expr part) { return std::pair(exprs.op(part) != Op::kOr, exprs.operands(part).size()); });
    if (exprs.op(*list) != Op::kOr) continue;
    const std::vector<Expr> alternatives = exprs.operands(*list);
    parts.erase(list);
    finishes.push_back({alternatives, exprs.all(joined(parts, not_earlier))});
  }
  return finishes;
}

}  // namespace synth
