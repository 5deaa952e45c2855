#include "solvers/linear.hpp"

#include "solvers/z3_session.hpp"

namespace synth {
namespace {

z3::expr real_variable(z3::context& context, int index) {
  return context.constant(context.int_symbol(index), context.real_sort());
}

z3::expr z3_constraint(z3::context& context, Constraint constraint) {
  constraint.normalise();
  const Term& term = constraint.term;
  if (term.width() == 0) return context.bool_val(constraint.allows(term.constant().sign()));
  z3::expr_vector parts(context);
  for (int i = 0; i < term.width(); ++i) {
    if (term.factor(i) != 0)
      parts.push_back(context.real_val(term.factor(i).text().c_str()) * real_variable(context, i));
  }
  const z3::expr left = z3::sum(parts);
  const z3::expr right = context.real_val((-term.constant()).text().c_str());
  // Z3 is much faster with two bounds than with an equation that may be false.
  if (constraint.relation == Relation::kEqual) return left <= right && left >= right;
  return constraint.relation == Relation::kLess ? left < right : left <= right;
}

z3::expr z3_polyhedron(z3::context& context, const Polyhedron& polyhedron) {
  poll();
  z3::expr_vector parts(context);
  for (const Constraint& constraint : polyhedron) parts.push_back(z3_constraint(context, constraint));
  return z3::mk_and(parts);
}

}  // namespace

LinearSolver::LinearSolver(int variables, std::uint64_t seed)
    : variables_(variables), session_(std::make_unique<Z3Session>("", static_cast<int>(seed % 1'000'000'007))) {
  session_->solver().set("arith.solver", 2U);
  session_->solver().set("relevancy", 0U);
}

LinearSolver::~LinearSolver() = default;

void LinearSolver::require(const Region& region) {
  z3::expr_vector pieces(session_->context());
  for (const Polyhedron& piece : region) pieces.push_back(z3_polyhedron(session_->context(), piece));
  session_->solver().add(z3::mk_or(pieces));
}

void LinearSolver::forbid(const Region& region) {
  for (const Polyhedron& piece : region) session_->solver().add(!z3_polyhedron(session_->context(), piece));
}

std::optional<Values> LinearSolver::model(const Polyhedron& also) {
  z3::context& context = session_->context();
  z3::expr_vector assumptions(context);
  if (!also.empty()) assumptions.push_back(z3_polyhedron(context, also));
  if (session_->check(assumptions, false) != true) return std::nullopt;
  const z3::model model = session_->solver().get_model();
  Values values;
  for (int i = 0; i < variables_; ++i) {
    values.push_back(
        Rational::parse(Z3_get_numeral_string(context, model.eval(real_variable(context, i), true))).value());
  }
  return values;
}

}  // namespace synth
