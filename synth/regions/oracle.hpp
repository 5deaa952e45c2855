// The questions that the engine asks, and what it knows of the game beforehand.
#pragma once

#include <set>

#include "kernel/arithmetic/simplify.hpp"
#include "kernel/regions/regions.hpp"
#include "solvers/smt.hpp"
#include "synth/numbers/outline.hpp"

namespace synth {

/// An attempt has asked more questions than it was given.
struct OutOfQuestions : std::exception {};

class Oracle {
 public:
  Oracle(Exprs& graph, std::uint64_t seed, Count most_questions) : exprs(graph), most(most_questions), seed_(seed) {}

  /// From Z3, unless the condition rounds a real: on those it can take for ever, and the checker's method is used.
  std::optional<Assignment> find(Expr condition);
  /// By the checker's method, which has less to set up.
  std::optional<Assignment> find_quickly(Expr condition);
  [[nodiscard]] FindPoint quickly() { return std::bind_front(&Oracle::find_quickly, this); }

  /// Whether the work gets done within so many more questions.
  bool manages(Count questions, const std::function<void()>& work);

  Exprs& exprs;
  /// The work so far. A unit is roughly a microsecond, but does not depend on the clock.
  Count asked = 0;
  Count most;
  /// If set, it is told `asked` as that grows, so that other work can take turns with this. It may throw.
  std::function<void(Count)> meanwhile;

 private:
  bool rounds_a_real(Expr expr);
  void charge(std::size_t work);

  std::uint64_t seed_;
  /// It is slow to start, so it is made when it is first needed.
  std::optional<SmtSolver> solver_;
  std::unordered_map<Expr, bool> rounding_;
};

struct Terrain : Outline {
  Terrain(const Rules& game, Oracle& oracle);

  const Rules& rules;
  /// The comparisons anywhere in the rules, and the signs.
  std::set<Expr> tests;
  /// By place: what holds whenever play is there.
  std::vector<Expr> invariants;
  bool may_fault = false;

  /// The variables that have a value at the place.
  [[nodiscard]] std::vector<int> variables_at(PlaceId place) const;
  /// Those of the tests that can be read at the place.
  [[nodiscard]] std::vector<Expr> tests_at(Exprs& exprs, PlaceId place) const;
};

/// When each exit of the place is taken.
std::vector<Expr> exit_conditions(Exprs& exprs, const Place& place);

/// The states at which these terms have the values that they have at the point.
Expr cell_at(Exprs& exprs, const std::vector<Expr>& terms, const Assignment& point);

}  // namespace synth
