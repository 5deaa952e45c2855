// Runs compiled rules on all the boards of a situation at once. Each call throws `WrongForm` where it cannot.
#pragma once

#include <array>
#include <utility>
#include <vector>

#include "kernel/rules/rules.hpp"
#include "kernel/threats/diagrams.hpp"

namespace synth::threats {

/// By variable, its value on each board. It is an error to read one that is `kUnknownValue`.
using State = std::vector<Diagram>;
inline constexpr Diagram kUnknownValue = -1;

/// On the boards where `when` holds, play waits for a pick at that place.
struct Arrival {
  Diagram when = kAlways;
  PlaceId place = kStartPlace;
  State state;
};

/// On each board, exactly one of its conditions holds.
struct Outcome {
  Both<Side, Diagram> wins;
  Diagram fault = kNever;
  std::vector<Arrival> arrivals;
};

/// Each choice of a value for every pick, whether it is legal or not.
std::vector<Values> choices_at(const Exprs& exprs, const Place& place);

class Stepper {
 public:
  /// The arguments must outlive it.
  Stepper(const Rules& rules, Diagrams& diagrams) : rules_(rules), diagrams_(diagrams), known_(rules.exprs.size()) {}

  /// Sets what `value` goes by. The situation must outlive its use.
  void stand_at(Situation& situation, State state);
  Diagram value(Expr expr);
  /// The state after the exit's updates.
  State updated(const Exit& exit);

  [[nodiscard]] State with_picks(const Arrival& at, const Values& picked);
  /// Makes a move that is legal, and the forced moves after it.
  Outcome after_move(Situation& situation, const Arrival& at, const Values& picked);

 private:
  Diagram worked_out(Expr expr);
  Diagram selection(const std::vector<Expr>& operands);
  void take_first(const std::vector<Exit>& exits, Diagram& going, Outcome& outcome, std::vector<Arrival>& onward);

  const Rules& rules_;
  Diagrams& diagrams_;
  Situation* situation_ = nullptr;
  State state_;
  /// By expression: the count of `stand_at` when its value was last worked out, and that value.
  std::vector<std::pair<int, Diagram>> known_;
  int stands_ = 0;
};

}  // namespace synth::threats
