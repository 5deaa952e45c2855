// Sentences and numbers, laid out for people.
#pragma once

#include "base/rational.hpp"
#include "base/text.hpp"

namespace synth {

/// Breaks the text at spaces, into lines of at most that width where its words allow.
std::vector<std::string> wrapped(std::string_view text, int width);
std::string capitalised(std::string text);

/// As "179.9", where a few decimals are exact, and otherwise as a fraction.
std::string decimal(const Rational& number);

}  // namespace synth
