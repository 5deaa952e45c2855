// Conditions on whole numbers, as automata.
#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "kernel/arithmetic/cases.hpp"
#include "kernel/arithmetic/sums.hpp"
#include "kernel/automata/automaton.hpp"
#include "kernel/rules/expr.hpp"

namespace synth {

/// The values least, least + step, least + 2 step, ... that a variable has where its track holds 0, 1, 2, ...
struct Rungs {
  Count least = 0;
  /// At least 1.
  Count step = 1;
  friend bool operator==(const Rungs&, const Rungs&) = default;
};

/// A variable's track has the variable's number. Each method throws
/// `NoAutomaton` where an expression reads a real, or has an operation that these digits cannot follow.
class Translator {
 public:
  /// A variable that `rungs` does not name has the value of its track.
  Translator(Exprs& graph, Digits digits, std::map<int, Rungs> rungs = {})
      : exprs(graph), digits_(digits), rungs_(std::move(rungs)) {}

  const Automaton& truth(Expr condition);
  /// The part of `within` where the set holds these values, one for each of its tracks in turn.
  Automaton applied(const Automaton& set, const std::vector<Expr>& values, const Automaton& within);
  /// Each of the variables is in its range. No expression says so, since the graph takes that for granted.
  Automaton in_ranges(const std::vector<int>& variables);

  /// Terms for the variables over new ones, which are natural. Together, these cases reach every value in their ranges.
  std::vector<Replacements> every_value(const std::vector<int>& variables);

  /// What the variable's track holds, and whether it can hold that.
  Expr rung_of(int variable);
  Expr is_on_a_rung(int variable);
  [[nodiscard]] Rungs rungs(int variable) const { return rungs_.contains(variable) ? rungs_.at(variable) : Rungs(); }
  [[nodiscard]] Rational value_at(int variable, const Rational& rung) const {
    return Rational::of(rungs(variable).least) + (Rational::of(rungs(variable).step) * rung);
  }
  [[nodiscard]] Automaton all() const { return all_or_none(digits_, true); }
  [[nodiscard]] Automaton none() const { return all_or_none(digits_, false); }

  Exprs& exprs;

 private:
  /// Where the guard holds, a number is this sum of tracks. Some may be spare ones, which the guard gives their one
  /// value. Exactly one of a number's pieces applies.
  struct Piece {
    Automaton guard;
    Sum sum;
  };
  using Pieces = std::vector<Piece>;

  const Pieces& pieces(Expr number);
  Pieces new_pieces(Expr number);
  Automaton new_truth(Expr condition);
  Pieces sum_of(const std::vector<Expr>& terms);
  Pieces selection_of(const std::vector<Expr>& operands);
  Pieces floor_of(Expr number);
  Pieces xor_of(Expr a, Expr b);
  Automaton power_test(Expr number, Expr base);
  Automaton compared(Expr difference, bool equality);
  /// The set, with the number's value in place of the track.
  Automaton with_value(const Automaton& set, Track track, Expr number);
  /// Spare tracks are negative.
  Track spare() { return --last_spare_; }

  Digits digits_;
  std::map<int, Rungs> rungs_;
  Track last_spare_ = 0;
  std::unordered_map<Expr, Automaton> truths_;
  std::unordered_map<Expr, Pieces> pieces_;
};

}  // namespace synth
