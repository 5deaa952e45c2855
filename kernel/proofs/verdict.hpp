// What a certificate proves.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace synth {

/// A number for each value of a parameter. From some value on, they repeat.
struct Period {
  Count from = 0;
  Count length = 1;
  /// From the least value of the parameter, up to the end of the first period.
  std::vector<Count> values;

  [[nodiscard]] Count least() const { return from + length - std::ssize(values); }
  [[nodiscard]] Count at(Count parameter) const {
    return values[(parameter < from ? parameter : from + ((parameter - from) % length)) - least()];
  }
  friend bool operator==(const Period&, const Period&) = default;
};

struct Verdict {
  std::optional<bool> answer;
  /// Of a question that asks for a bound.
  std::optional<Count> value;
  std::optional<Count> lower;
  std::optional<Count> upper;
  /// Of open parameters: where the hero wins, in SMT-LIB.
  std::optional<std::string> condition;
  /// Of the nimbers, where a parameter is open. A single nimber is a `value`.
  std::optional<Period> period;
  /// The same as an automaton, in JSON, where it is not linear.
  std::optional<std::string> automaton;

  /// Of a game with scores: what its value is at least and at most, as a fraction, "win" or "loss".
  std::optional<std::string> least_score;
  std::optional<std::string> most_score;
  friend bool operator==(const Verdict&, const Verdict&) = default;
};

}  // namespace synth
