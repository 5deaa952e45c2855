// Games whose score is a running total. A position leaves the total out, and the table holds bounds on what is still to
// be gained from it, so one search serves every total and every threshold.
#pragma once

#include <deque>

#include "encode/gates.hpp"
#include "kernel/games/compiled.hpp"
#include "kernel/lemmas/totals.hpp"
#include "kernel/proofs/proof.hpp"
#include "synth/compiler/machine.hpp"
#include "synth/compiler/state_set.hpp"

namespace synth {

/// Positions repeat, or there is a fault, or a gain is not a small whole number.
struct NotByTotals : std::exception {};

class TotalsSearch {
 public:
  /// Scores are from the side of the game's hero. Beyond this, one stands for a win.
  static constexpr Count kWin = Count{1} << 50;

  /// It and the calls below throw `NotByTotals`.
  explicit TotalsSearch(const CompiledGame& game);

  /// A bound on the value, from below if it is at least `wanted`, and otherwise from above.
  Count bound_near(Count wanted);
  /// That the hero gets at least so much, or that the foe holds her to at most so much, as a bound has shown.
  Proof proof(Side side, Count score);

 private:
  struct Entry {
    Both<Side, Count> bound{{-4 * kWin, 4 * kWin}};
    /// The mover's move for his own bound.
    int move = -1;
    bool is_open = false;
  };
  struct Step {
    int action = 0;
    Count gain = 0;
    /// Nothing where the move ends the game.
    std::optional<Bits> next;
  };
  /// What each action of a stage gains, and last what an ending does: the cases, with their conditions.
  struct Gains {
    Gates gates;
    std::vector<std::vector<std::pair<Gate, Count>>> cases;
  };
  struct Writer;

  const Gains& gains_of(const Stage& stage);
  /// `truth_` must be looking at those gates.
  Count gain_of(const Gains& gains, std::size_t action);
  /// Where the game is over, what it ends with.
  std::optional<Count> list_steps(const Bits& state, std::vector<Step>& steps);
  Entry& entry_of(const Bits& state);
  Count search(const Bits& state, Count wanted, int depth);
  LemmaId lemma_for(const Bits& state, Writer& writer);

  std::shared_ptr<const Rules> source_;
  Weights totals_;
  /// Its rules have no totals, and each exit's score is what it gains.
  Machine machine_;
  Exprs exprs_;
  Evaluator truth_;
  std::unordered_map<int, Gains> gains_;
  StateSet states_;
  /// By state.
  std::deque<Entry> table_;
};

}  // namespace synth
