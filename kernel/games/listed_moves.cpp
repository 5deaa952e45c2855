#include "kernel/games/listed_moves.hpp"

#include "base/lists.hpp"

namespace synth {

Pick labelled_pick(Exprs& exprs, std::string name, std::vector<std::string> labels) {
  if (labels.empty()) labels.emplace_back("none");
  const Rational last = Rational::of(std::ssize(labels) - 1);
  const Labels texts = labels_from(std::move(labels));
  return {exprs.add_variable(Variable::over(std::move(name), {0, last}, texts)), kZero, exprs.constant(last), texts};
}

Expr entry_for(Exprs& exprs, Expr picked, const std::vector<Expr>& conditions) {
  return conditions.empty() ? kZero : exprs.make(Op::kSelect, joined({picked}, conditions));
}

}  // namespace synth
