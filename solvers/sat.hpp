// CaDiCaL and Z3 as incremental SAT solvers, behind one interface.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>

#include "base/text.hpp"
#include "encode/clauses.hpp"

namespace synth {

enum class Backend : std::uint8_t { kCadical, kZ3 };

constexpr std::string_view name_of(Backend backend) { return backend == Backend::kCadical ? "cadical" : "z3"; }

/// A solver obeys the budget of the thread that made it, and stays on that thread.
class SatSolver : public ClauseSink {
 public:
  /// Whether the clauses and assumptions are satisfiable. Nothing once `conflicts` have been spent.
  /// Throws `Stopped` where the budget runs out, or the solver gives up.
  virtual std::optional<bool> solve(std::span<const int> assumptions, std::optional<int> conflicts) = 0;
  /// After a satisfiable call.
  [[nodiscard]] virtual bool holds(int literal) = 0;
  /// After an unsatisfiable call: whether the assumption is among those that caused it.
  [[nodiscard]] virtual bool failed(int assumption) = 0;
};

enum class Workload : std::uint8_t { kOneHardCall, kManyEasyCalls };

/// Makes the solvers of one question, and remembers whether any was needed.
class SatSolvers {
 public:
  SatSolvers(Backend backend, std::uint64_t seed) : backend_(backend), seed_(static_cast<int>(seed % 1'000'000'007)) {}

  std::unique_ptr<SatSolver> make(Workload workload);
  [[nodiscard]] std::optional<std::string> called() const {
    return called_ ? std::optional(std::string(name_of(backend_))) : std::nullopt;
  }

 private:
  Backend backend_;
  int seed_;
  std::atomic<bool> called_ = false;
};

std::string cadical_version();
std::string z3_version();

/// An LRAT refutation of a DIMACS file, as text. Nothing where the file is satisfiable, or this CaDiCaL is too old to
/// write one.
std::optional<std::string> lrat_refutation(const std::string& dimacs_path);

}  // namespace synth
