// CaDiCaL aborts on a broken API contract: options come before the first clause, and only variables
// that it knows are asked about.
#include <cadical.hpp>

#include "base/budget.hpp"
#include "base/stats.hpp"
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
    ++stats().solver_calls;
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

std::unique_ptr<SatSolver> make_cadical(Workload workload, int seed) {
  return std::make_unique<Cadical>(workload, seed);
}

std::string cadical_version() { return CaDiCaL::Solver::version(); }

std::optional<std::string> lrat_refutation(const std::string& dimacs_path) {
  const std::unique_ptr<FILE, int (*)(FILE*)> trace(std::tmpfile(), std::fclose);
  if (!trace) throw InputError("cannot make a temporary file");
  BudgetTerminator terminator;
  CaDiCaL::Solver solver;
  if (!solver.set("lrat", 1)) return std::nullopt;
  for (const char* option : {"binary", "factor"}) solver.set(option, 0);
  solver.set("quiet", 1);
  solver.trace_proof(trace.get(), "proof");
  // The proof's clause numbers match the file's only if the solver reads the file itself.
  int variables = 0;
  if (const char* error = solver.read_dimacs(dimacs_path.c_str(), variables)) throw InputError(error);
  solver.connect_terminator(&terminator);
  const int status = solver.solve();
  poll();
  if (status == kSatisfiable) return std::nullopt;
  solver.close_proof_trace();
  std::string proof(std::ftell(trace.get()), ' ');
  if (std::fseek(trace.get(), 0, SEEK_SET) != 0 ||
      std::fread(proof.data(), 1, proof.size(), trace.get()) != proof.size()) {
    throw InputError("cannot read the proof back from a temporary file");
  }
  return proof;
}

}  // namespace synth
