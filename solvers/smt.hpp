// Z3 on quantifier-free conditions over whole numbers and reals.
#pragma once

#include <memory>

#include "kernel/arithmetic/point.hpp"

namespace synth {

class SmtSolver {
 public:
  /// The graph must outlive it, and may go on growing. The solver stays on the thread that made it.
  SmtSolver(Exprs& exprs, std::uint64_t seed);
  ~SmtSolver();
  SmtSolver(const SmtSolver&) = delete;
  SmtSolver& operator=(const SmtSolver&) = delete;

  /// A point where the linear condition holds, with each variable in its range. Throws `Stopped` where Z3 gives no
  /// answer.
  std::optional<Assignment> model(Expr condition);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace synth
