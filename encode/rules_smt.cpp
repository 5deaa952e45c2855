#include "encode/rules_smt.hpp"

#include <fmt/format.h>

#include <set>

#include "base/budget.hpp"
#include "kernel/arithmetic/smt_terms.hpp"

namespace synth {

Sizes write_unrolling(std::ostream& out, Unrolling unrolling, const Heading& heading) {
  Exprs& exprs = unrolling.exprs;
  std::set<Expr> nodes;
  for (std::vector<Expr> todo = {unrolling.hero_wins}; !todo.empty(); poll()) {
    const Expr expr = todo.back();
    todo.pop_back();
    if (nodes.insert(expr).second) todo.insert(todo.end(), exprs.operands(expr).begin(), exprs.operands(expr).end());
  }
  const bool reals = std::ranges::any_of(nodes, [&](Expr expr) { return !exprs.range(expr).whole; });
  const bool ints = !reals || std::ranges::any_of(nodes, [&](Expr expr) {
    return exprs.op(expr) == Op::kFloor || exprs.op(expr) == Op::kModulo ||
           (exprs.op(expr) == Op::kVariable && exprs.range(expr).whole);
  });
  write_smt_heading(out, reals ? (ints ? "AUFLIRA" : "LRA") : "LIA", heading);
  const auto name = [&](Expr expr) {
    return nodes.contains(expr) && !exprs.is_constant(expr) ? fmt::format("t{}", expr) : "";
  };
  SmtPrinter printer(exprs, name, !ints);
  std::size_t open = 1;
  Count variables = 0;
  out << "(assert\n";
  for (const auto& [side, pick, label, range, own] : unrolling.choices) {
    if (!nodes.contains(exprs.read(own[0]))) continue;
    const std::string text = name(exprs.read(own[0]));
    const auto limit = [&](const Rational& value) {
      return smt_number(value, ints && !exprs.range(exprs.read(own[0])).whole);
    };
    out << fmt::format("({} (({} {})) ; pick {}: {}\n", side == Side::kHero ? "exists" : "forall", text,
                       range.whole ? "Int" : "Real", pick, printable(label));
    if (range.low) out << fmt::format("({} (<= {} {})\n", side == Side::kHero ? "and" : "=>", limit(*range.low), text);
    if (range.high)
      out << fmt::format("({} (<= {} {})\n", side == Side::kHero ? "and" : "=>", text, limit(*range.high));
    open += 1 + (range.low ? 1 : 0) + (range.high ? 1 : 0);
    ++variables;
  }
  for (const Expr expr : nodes) {
    poll();
    if (name(expr).empty() || exprs.op(expr) == Op::kVariable) continue;
    out << "(let ((" << name(expr) << ' ' << printer.definition(expr) << "))\n";
    ++open;
  }
  out << printer.truth(unrolling.hero_wins) << std::string(open, ')') << "\n(check-sat)\n(exit)\n";
  return {{"variables", variables}};
}

}  // namespace synth
