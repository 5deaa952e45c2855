// Z3 on quantifier-free linear real arithmetic. Its quantifier elimination is not trusted, nor used.
#pragma once

#include <memory>
#include <optional>

#include "base/linear.hpp"

namespace synth {

class Z3Session;

class LinearSolver {
 public:
  LinearSolver(int variables, std::uint64_t seed);
  ~LinearSolver();
  LinearSolver(const LinearSolver&) = delete;
  LinearSolver& operator=(const LinearSolver&) = delete;

  void require(const Region& region);
  void forbid(const Region& region);
  /// A point that meets all that, and `also`. Throws `Stopped` where Z3 gives no answer.
  std::optional<Values> model(const Polyhedron& also = {});

 private:
  int variables_;
  std::unique_ptr<Z3Session> session_;
};

}  // namespace synth
