#include "export/lean/slimming.hpp"

#include "kernel/arithmetic/decide.hpp"
#include "kernel/arithmetic/simplify.hpp"

namespace synth {
namespace {

/// Its plain conjuncts stay, and the rest is simplified where they hold.
Expr shortened(Exprs& exprs, Expr guard, Expr assumption) {
  std::vector<Expr> plain;
  std::vector<Expr> rest;
  for (const Expr part : exprs.op(guard) == Op::kAnd ? exprs.operands(guard) : std::vector{guard})
    (comparisons_in(exprs, part).size() == 1 ? plain : rest).push_back(part);
  const Expr simple = simplified(exprs, exprs.all(rest), exprs.all(joined(plain, {assumption})));
  return exprs.all(joined(plain, {simple}));
}

}  // namespace

void slim(Rules& rules, RegionProof& proof) {
  Exprs& exprs = rules.exprs;
  for (std::vector<RegionRule>& list : proof.rules) {
    for (std::size_t i = 0; i < list.size();) {
      std::vector<Expr> others;
      for (const RegionRule& other : list) {
        if (&other != &list[i] && other.rank == list[i].rank) others.push_back(other.guard);
      }
      if (find_point(exprs, exprs.all({rules.assumption, list[i].guard, exprs.negation(exprs.any(others))}))) {
        list[i].guard = shortened(exprs, list[i].guard, rules.assumption);
        ++i;
      } else {
        list.erase(list.begin() + static_cast<std::ptrdiff_t>(i));
      }
    }
  }
}

}  // namespace synth
