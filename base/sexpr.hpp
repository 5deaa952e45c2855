// Bracketed lists of words, with comments from ';' to the end of the line: the syntax of SMT-LIB and of KIF.
#pragma once

#include "base/text.hpp"

namespace synth {

struct Sexpr {
  /// Empty for a list.
  std::string word;
  std::vector<Sexpr> items;
  int line = 0;

  /// The first word of a list, or else the word itself.
  [[nodiscard]] const std::string& head() const { return items.empty() ? word : items[0].word; }
  [[nodiscard]] std::string text() const;
};

/// Throws `InputError`, with the line.
std::vector<Sexpr> parse_sexprs(std::string_view text, const std::string& source);

}  // namespace synth
