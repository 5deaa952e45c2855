// What a certificate proves.
#pragma once

#include <optional>
#include <string>

#include "base/text.hpp"

namespace synth {

struct Verdict {
  std::optional<bool> answer;
  /// Of a question that asks for a bound.
  std::optional<Count> value;
  std::optional<Count> lower;
  std::optional<Count> upper;
  /// Of open parameters: where the hero wins, in SMT-LIB.
  std::optional<std::string> condition;
  /// The same as an automaton, in JSON, where it is not linear.
  std::optional<std::string> automaton;

  /// Of a game with scores: what its value is at least and at most, as a fraction, "win" or "loss".
  std::optional<std::string> least_score;
  std::optional<std::string> most_score;
  friend bool operator==(const Verdict&, const Verdict&) = default;
};

}  // namespace synth
