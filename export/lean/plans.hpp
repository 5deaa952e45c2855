// The rules of a finite game as data for the checker in lemmas.lean. Lean unfolds the data to the rules as written.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "export/lean/game_text.hpp"

namespace synth {

/// How a pick adds to the number of its move.
struct PickDigit {
  Rational first;
  Count size = 0;
  Count weight = 1;

  friend bool operator==(const PickDigit&, const PickDigit&) = default;
};

struct LeanPlans {
  /// Those that some place has as a field, in the order of the plans' scope.
  std::vector<int> variables;
  /// By place and pick.
  std::vector<std::vector<PickDigit>> digits;
  /// Whether a move indexes an array that it has changed.
  bool rereads = false;
  /// Defines `plans` and `stateAt`.
  std::string text;
};

/// Nothing where the rules have a term that the checker lacks or would be slow on, or a place with too many moves.
std::optional<LeanPlans> lean_plans(Rules& rules, GameText& text);

}  // namespace synth
