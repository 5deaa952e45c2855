// CaDiCaL aborts on a broken API contract: options come before the first clause, and only variables
// that it knows are asked about.
#include <cadical.hpp>

#include "base/budget.hpp"
#include "solvers/backends.hpp"

namespace synth {
namespace {

constexpr int kSatisfiable = 10;

class BudgetTerminator final : public CaDiCaL::Terminator {
 public:
  bool terminate() override { return budget_ != nullptr && budget_->stopped() != Reason::kNone; }

 private:
  const Budget* budget_ = Budget::current();
};

class Cadical final : public SatSolver {
 public:
  Cadical(Workload workload, int seed) {
    // A release that lacks an option ignores it.
    if (workload == Workload::kManyEasyCalls) {
      solver_.configure("plain");
      for (const char* option : {"lucky", "luckyassumptions", "profile"}) solver_.set(option, 0);
      solver_.set("ilb", 2);
    }
    solver_.set("factor", 0);
    solver_.set("quiet", 1);
    solver_.set("seed", seed);
    solver_.connect_terminator(&terminator_);
  }

  void add_clause(std::span<const int> clause) override {
    for (const int literal : clause) solver_.add(literal);
    solver_.add(0);
  }

  std::optional<bool> solve(std::span<const int> assumptions, std::optional<int> conflicts) override {
    for (const int literal : assumptions) solver_.assume(literal);
    if (conflicts) solver_.limit("conflicts", *conflicts);
    const int status = solver_.solve();
    poll();
    if (status != 0) return status == kSatisfiable;
    if (!conflicts) throw Stopped(Reason::kSolverGaveUp);
    return std::nullopt;
  }

  bool holds(int literal) override { return (solver_.val(std::abs(literal)) > 0) == (literal > 0); }
  bool failed(int assumption) override { return solver_.failed(assumption); }

 private:
  BudgetTerminator terminator_;
  CaDiCaL::Solver solver_;
};

}  // namespace

std::unique_ptr<SatSolver> make_cadical(Workload workload, int seed) { return std::make_unique<Cadical>(workload, seed); }

std::string cadical_version() { return CaDiCaL::Solver::version(); }

bool solve_with_proof(const std::string& dimacs_path, const std::string& proof_path) {
  BudgetTerminator terminator;
  CaDiCaL::Solver solver;
  for (const char* option : {"binary", "factor"}) solver.set(option, 0);
  solver.set("quiet", 1);
  if (!solver.trace_proof(proof_path.c_str())) throw InputError("cannot write " + proof_path);
  int variables = 0;
  if (const char* error = solver.read_dimacs(dimacs_path.c_str(), variables)) throw InputError(error);
  solver.connect_terminator(&terminator);
  const int status = solver.solve();
  poll();
  return status == kSatisfiable;
}

}  // namespace synth
