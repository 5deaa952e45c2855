#include "kernel/games/open_arrays/terms.hpp"

#include <algorithm>
#include <unordered_set>

namespace synth {

Expr somewhere(Exprs& exprs, const Box& box, Expr condition) {
  for (std::size_t i = box.indices.size(); i-- > 0;) {
    const Expr sum = exprs.make(Op::kSum, {exprs.read(box.indices[i]), box.lows[i], box.highs[i], condition});
    // A short sum has been written out.
    const auto is_truth = [&](Expr part) { return exprs.range(part).is_truth(); };
    const bool is_list = exprs.op(sum) == Op::kAdd && std::ranges::all_of(exprs.operands(sum), is_truth);
    condition = is_list ? exprs.any(exprs.operands(sum)) : exprs.at_most(kOne, sum);
  }
  return condition;
}

Expr everywhere(Exprs& exprs, const Box& box, Expr condition) {
  return exprs.negation(somewhere(exprs, box, exprs.negation(condition)));
}

std::vector<Expr> nodes_of(const Exprs& exprs, Expr term) {
  std::vector<Expr> nodes = {term};
  std::unordered_set<Expr> seen = {term};
  for (std::size_t done = 0; done < nodes.size(); ++done) {
    for (const Expr operand : exprs.operands(nodes[done])) {
      if (seen.insert(operand).second) nodes.push_back(operand);
    }
  }
  return nodes;
}

}  // namespace synth
