// Games on whole numbers, as people solve them: tabulate the small cases, guess the pattern, and prove it. A guess is a
// formula or an automaton, and the proof is by automata. A bad guess costs time, and can never change an answer.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kernel/automata/proof.hpp"
#include "synth/numbers/small_cases.hpp"

namespace synth {

class NumbersEngine {
 public:
  /// At the head of a loop: the states that matter, and those among them that the hero wins.
  struct Formulas {
    Expr extent = kOne;
    Expr hero_wins = kZero;
  };

  /// Throws `NoAutomaton` where the question is not one for automata. The game must outlive it.
  explicit NumbersEngine(const CompiledGame& game);
  NumbersEngine(const NumbersEngine&) = delete;
  NumbersEngine& operator=(const NumbersEngine&) = delete;

  /// Tries larger and larger tables, for about so many microseconds of work, which is counted and not timed. Returns
  /// the claim once it is proved.
  std::optional<Verdict> advance(Count share);
  /// Whether no table that it can make is left to try.
  [[nodiscard]] bool exhausted() const { return digits_.empty(); }
  /// Whether some digits can follow all the rules.
  bool can_follow_rules();

  Automata automata;
  /// By head, if the guess that was proved, or whose proof ran out of work, is a formula at each.
  std::map<PlaceId, Formulas> formulas;
  /// What the last table shows, for when there is no answer.
  std::string progress;
  /// By line, the warnings for the hints that the tables have refuted.
  std::map<int, std::string> wrong_hints;

 private:
  /// Where the hero wins, at enough places to cut every cycle.
  using Guess = std::map<PlaceId, Automaton>;

  std::optional<Verdict> try_table(const SmallCases& cases);
  /// `known` has some places' conditions. Automata are learnt for as many more heads as it takes to cut every cycle.
  std::optional<Verdict> try_digits(const SmallCases& cases, Digits digits, const std::map<PlaceId, Expr>& known,
                                    const std::map<PlaceId, Sample>& samples);
  bool prove(Translator& translator, const SmallCases& cases, const Guess& guess);

  const CompiledGame& game_;
  Rules& rules_;
  Outline outline_;
  Coordinates corner_;
  Stepper stepper_;
  /// The likeliest first.
  std::vector<Digits> digits_;
  Count points_;
  /// The table of that size, while its guesses are being tried.
  std::optional<SmallCases> cases_;
  std::vector<std::vector<Expr>> ranks_;
};

}  // namespace synth
