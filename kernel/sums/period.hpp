// The nimbers of heaps of every size, from a table that is long enough. This is the argument of Guy and Smith, with the
// shape of the moves checked from the rules.
#pragma once

#include <vector>

#include "kernel/proofs/verdict.hpp"
#include "kernel/sums/heaps.hpp"
#include "kernel/sums/nimbers.hpp"

namespace synth::sums {

/// A game of one heap whose size is an open parameter, plus a constant.
class OpenHeap {
 public:
  /// The parameter's values must be all from `least` on, and no move may lead to a heap below `base`.
  /// Throws `InputError` unless that is so, no move meets a fault, and each leaves only smaller heaps.
  OpenHeap(const Rules& rules, Alternation& game, Count least, Count base);

  /// The nimbers of the heaps from `base` up to just below `end`.
  std::vector<int> table(Count end);
  /// Whether, past the end of the table, each nimber is that of the heap that is smaller by `step`.
  bool repeats(const std::vector<int>& table, Count step);

  /// From a table that repeats with that step.
  [[nodiscard]] Period period_of(const std::vector<int>& table, Count step) const;

  [[nodiscard]] const HeapRules& rules() const { return rules_; }
  /// The heap at the start, less the parameter.
  [[nodiscard]] Count offset() const { return offset_; }

 private:
  /// The moves of a heap that is greater by `more`, with each pick moved by its own shift.
  struct Shifted {
    Expr legal;
    std::vector<HeapRules::Member> members;
  };
  Shifted shifted(Count more, const std::vector<Count>& shifts);
  Expr alike(const Shifted& small, const Shifted& large, Count step, Count settled);
  void require_shrinking(const Rules& rules);
  Expr number(Count value) { return exprs_.constant(Rational::of(value)); }

  Alternation& game_;
  Exprs& exprs_;
  HeapRules rules_;
  Count least_;
  Count base_;
  Count offset_ = 0;
  Nimbers nimbers_;
};

/// The least index from which the table repeats with that step.
Count settles_at(const std::vector<int>& table, Count step);

}  // namespace synth::sums
