// Conditions on a board of cells, read as the sets and the paths that meet them.
#pragma once

#include "base/bits.hpp"
#include "kernel/games/positional/rules.hpp"
#include "kernel/rules/rules.hpp"

namespace synth {

/// The rules are not seen to be those of a positional game.
struct NotPositional : std::exception {};

inline void expect_positional(bool holds) {
  if (!holds) throw NotPositional();
}

/// Constants for some variables.
using Contents = std::map<int, Expr>;

/// A cell is the variables that one move reads and writes.
struct CellContents {
  /// Empty for a cell that is taken before play.
  Contents free;
  Both<Side, Contents> taken;
};

/// A condition holds exactly where all the cells of some set are owned. No set holds another.
using MinimalSets = std::vector<Bits>;
/// Adds a set, unless it holds one that is there.
void add_minimal(MinimalSets& sets, const Bits& set);

class GoalReader {
 public:
  /// The arguments must outlive it. Each call throws `NotPositional` for a condition of another kind.
  GoalReader(Exprs& exprs, const Rules& rules, const std::vector<CellContents>& cells);

  /// With no owner, a cell counts whoever has taken it.
  const MinimalSets& sets_of(Expr condition, bool truth, std::optional<Side> owner);
  /// Whether the condition is made of calls of a recursive `def`.
  [[nodiscard]] bool is_recursive(Expr condition) const;
  PathGoal path_of(Expr condition, Side owner);

 private:
  /// The one cell that the condition reads, if there is just one.
  std::optional<Cell> cell_of(Expr condition);
  /// Of a condition on one cell: its truth there where that is owned, and where it is not.
  std::pair<bool, bool> truths_at(Cell cell, Expr condition, std::optional<Side> owner);
  MinimalSets at_least(const std::vector<Expr>& conditions, bool truth, Count needed, std::optional<Side> owner);
  MinimalSets of_comparison(Expr comparison, bool truth, std::optional<Side> owner);
  MinimalSets of_parts(Expr condition, bool truth, std::optional<Side> owner);
  [[nodiscard]] std::vector<Expr> split_by(Op op, Expr condition) const;

  Exprs& exprs_;
  const Rules& rules_;
  const std::vector<CellContents>& cells_;
  std::map<int, Cell> cell_of_variable_;
  std::map<std::tuple<Expr, bool, std::optional<Side>>, MinimalSets> known_;
};

}  // namespace synth
