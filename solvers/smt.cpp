#include "solvers/smt.hpp"

#include <algorithm>

#include "kernel/arithmetic/smt_terms.hpp"
#include "solvers/z3_session.hpp"

namespace synth {

class SmtSolver::State {
 public:
  State(Exprs& exprs, int seed) : exprs_(exprs), session_("", seed), context_(session_.context()) {}

  std::optional<Assignment> model(Expr condition) {
    z3::solver& solver = session_.solver();
    const std::vector<int> variables = exprs_.variables_in({condition});
    solver.push();
    solver.add(truth(condition));
    for (const int variable : variables) {
      const Range range = exprs_.variable(variable).range;
      if (range.low) solver.add(own(exprs_.read(variable)) >= number(exprs_.constant(*range.low), range.whole));
      if (range.high) solver.add(own(exprs_.read(variable)) <= number(exprs_.constant(*range.high), range.whole));
    }
    std::optional<Assignment> point;
    if (session_.check(z3::expr_vector(context_), false) == true) {
      const z3::model found = solver.get_model();
      point.emplace();
      for (const int variable : variables)
        (*point)[variable] =
            Rational::parse(Z3_get_numeral_string(context_, found.eval(own(exprs_.read(variable)), true))).value();
    }
    solver.pop();
    return point;
  }

 private:
  z3::expr truth(Expr expr) { return is_logical(exprs_.op(expr)) ? own(expr) : own(expr) >= 1; }

  z3::expr number(Expr expr, bool as_int) {
    if (exprs_.is_constant(expr) && !as_int) return context_.real_val(exprs_.value(expr).text().c_str());
    z3::expr value =
        is_logical(exprs_.op(expr)) ? z3::ite(own(expr), context_.int_val(1), context_.int_val(0)) : own(expr);
    if (value.is_int() == as_int) return value;
    return as_int ? z3::expr(context_, Z3_mk_real2int(context_, value)) : z3::to_real(value);
  }

  z3::expr own(Expr expr) {
    if (const auto known = made_.find(expr); known != made_.end()) return known->second;
    const Expr linear = by_cases(exprs_, expr);
    return made_.emplace(expr, linear == expr ? translated(expr) : number(linear, exprs_.range(expr).whole))
        .first->second;
  }

  z3::expr translated(Expr expr) {
    const Op op = exprs_.op(expr);
    const std::vector<Expr>& parts = exprs_.operands(expr);
    const bool ints = std::ranges::all_of(parts, [&](Expr part) { return exprs_.range(part).whole; });
    const bool whole = exprs_.range(expr).whole;
    z3::expr_vector list(context_);
    for (const Expr part : parts) list.push_back(op <= Op::kOr ? truth(part) : number(part, ints));
    switch (op) {
      case Op::kConstant: return whole ? context_.int_val(exprs_.value(expr).text().c_str()) : number(expr, false);
      case Op::kVariable:
        return context_.constant(context_.int_symbol(exprs_.newest(expr)),
                                 whole ? context_.int_sort() : context_.real_sort());
      case Op::kNot: return !list[0];
      case Op::kAnd: return z3::mk_and(list);
      case Op::kOr: return z3::mk_or(list);
      // Z3 is much faster with two bounds than with an equation that may be false.
      case Op::kEqual: return list[0] <= list[1] && list[0] >= list[1];
      case Op::kAtMost: return list[0] <= list[1];
      case Op::kAdd: return z3::sum(list);
      case Op::kTimes: return list[0] * list[1];
      case Op::kFloor: return number(parts[0], true);
      case Op::kModulo:
        if (parts[1] == kZero) return list[1];
        if (ints && exprs_.value(parts[1]) > 0) return z3::mod(list[0], list[1]);
        return number(
            exprs_.minus(parts[0], exprs_.times(parts[1], exprs_.make(Op::kFloor, {exprs_.make(Op::kDivide, parts)}))),
            whole);
      default: break;
    }
    z3::expr chosen = number(parts[1], whole);
    for (int i = 1; i + 1 < std::ssize(parts); ++i)
      chosen = z3::ite(truth(exprs_.equal(parts[0], exprs_.constant(i))), number(parts[i + 1], whole), chosen);
    return chosen;
  }

  Exprs& exprs_;
  Z3Session session_;
  z3::context& context_;
  std::unordered_map<Expr, z3::expr> made_;
};

SmtSolver::SmtSolver(Exprs& exprs, std::uint64_t seed)
    : state_(std::make_unique<State>(exprs, static_cast<int>(seed % 1'000'000'007))) {}
SmtSolver::~SmtSolver() = default;

std::optional<Assignment> SmtSolver::model(Expr condition) { return state_->model(condition); }

}  // namespace synth
