#include <limits>
#include <unordered_set>

#include "solvers/backends.hpp"
#include "solvers/z3_session.hpp"

namespace synth {
namespace {

class Z3Sat final : public SatSolver {
 public:
  explicit Z3Sat(int seed) : session_("QF_FD", seed) {}

  void add_clause(std::span<const int> clause) override { session_.solver().add(z3::mk_or(terms(clause))); }

  std::optional<bool> solve(std::span<const int> assumptions, std::optional<int> conflicts) override {
    if (conflicts || limited_) {
      session_.solver().set("max_conflicts",
                            conflicts ? static_cast<unsigned>(*conflicts) : std::numeric_limits<unsigned>::max());
    }
    limited_ = conflicts.has_value();
    const auto satisfiable = session_.check(terms(assumptions), limited_);
    core_.clear();
    if (satisfiable == true) model_ = session_.solver().get_model();
    if (satisfiable == false) {
      for (const z3::expr& assumption : session_.solver().unsat_core()) core_.insert(assumption.id());
    }
    return satisfiable;
  }

  bool holds(int literal) override { return model_.value().eval(term(literal), true).is_true(); }
  bool failed(int assumption) override { return core_.contains(term(assumption).id()); }

 private:
  const z3::expr& term(int literal) {
    const std::size_t index = (2 * static_cast<std::size_t>(std::abs(literal))) + (literal < 0 ? 1 : 0);
    while (literals_.size() <= index) {
      z3::context& context = session_.context();
      const z3::expr variable =
          context.constant(context.int_symbol(static_cast<int>(literals_.size() / 2)), context.bool_sort());
      literals_.insert(literals_.end(), {variable, !variable});
    }
    return literals_[index];
  }

  z3::expr_vector terms(std::span<const int> literals) {
    z3::expr_vector all(session_.context());
    for (const int literal : literals) all.push_back(term(literal));
    return all;
  }

  Z3Session session_;
  std::vector<z3::expr> literals_;
  bool limited_ = false;
  std::optional<z3::model> model_;
  std::unordered_set<unsigned> core_;
};

}  // namespace

std::unique_ptr<SatSolver> make_z3_sat(int seed) { return std::make_unique<Z3Sat>(seed); }

std::string z3_version() {
  std::array<unsigned, 4> parts{};
  Z3_get_version(parts.data(), &parts[1], &parts[2], &parts[3]);
  return std::to_string(parts[0]) + "." + std::to_string(parts[1]) + "." + std::to_string(parts[2]);
}

}  // namespace synth
