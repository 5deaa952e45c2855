// Compiled rules, unrolled for so many picks into one expression that holds exactly where the hero wins.
// A fault counts against her.
#pragma once

#include "encode/formula.hpp"
#include "kernel/rules/rules.hpp"

namespace synth {

struct Unrolling {
  struct Choice {
    Side side;
    /// Counted from 1.
    Count pick;
    std::string name;
    Range range;
    /// The variables that stand for it.
    std::vector<int> variables;
  };

  /// The rules' graph, grown.
  Exprs exprs;
  /// In the order in which they are made.
  std::vector<Choice> choices;
  Expr hero_wins = kZero;
};

/// Where play starts: a place, and the values of its live variables. An open parameter stands for itself.
struct RulesStart {
  PlaceId place = kStartPlace;
  std::vector<std::pair<int, Rational>> values;
};

/// `endless` is served by a loop that goes on with no pick. With `digits`, each choice is made of narrow variables.
/// Throws `InputError` where a loop with no picks cannot be written out.
Unrolling unroll(const Rules& rules, const RulesStart& start, Count picks, Side endless, bool digits);

/// The QBF of an unrolling in digits. Throws `TooManyValues`.
Formula boolean_formula(Unrolling unrolling, const Both<Side, std::string>& players);

/// The same formula with no universal block: a copy of the rest for each value of one. It must outlive the result.
Blueprint without_universals(const Formula& formula);

}  // namespace synth
