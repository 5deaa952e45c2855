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

  friend bool operator==(const Verdict&, const Verdict&) = default;
};

}  // namespace synth
