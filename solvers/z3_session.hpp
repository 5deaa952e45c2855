// A Z3 solver under the budget. Z3 can ignore its own timeout, so it is interrupted from outside.
#pragma once

#include <z3++.h>

#include <optional>

#include "base/budget.hpp"
#include "base/stats.hpp"

namespace synth {

class Z3Session {
 public:
  /// An empty logic gives Z3's plain SMT core.
  Z3Session(const std::string& logic, int seed)
      : solver_(logic.empty() ? z3::solver(context_, z3::solver::simple()) : z3::solver(context_, logic.c_str())) {
    solver_.set("random_seed", static_cast<unsigned>(seed));
    // Otherwise Z3 takes SIGINT for itself.
    solver_.set("ctrl_c", false);
  }

  z3::context& context() { return context_; }
  z3::solver& solver() { return solver_; }

  /// Nothing where Z3 says unknown, and `may_give_up`.
  std::optional<bool> check(const z3::expr_vector& assumptions, bool may_give_up) {
    ++stats().solver_calls;
    poll();
    z3::check_result result = z3::unknown;
    try {
      const Budget::Alarm alarm([this] { context_.interrupt(); });
      result = solver_.check(assumptions);
    } catch (const z3::exception&) {
      may_give_up = false;
    }
    poll();
    if (result != z3::unknown) return result == z3::sat;
    if (!may_give_up) throw Stopped(Reason::kSolverGaveUp);
    return std::nullopt;
  }

 private:
  /// A context is slow to make, so a thread's solvers share one.
  static z3::context& thread_context() {
    thread_local z3::context context;
    return context;
  }

  z3::context& context_ = thread_context();
  z3::solver solver_;
};

}  // namespace synth
