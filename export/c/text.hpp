// What every controller in C has: its head, its interface, and users' names and numbers in a form that C takes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kernel/rules/rules.hpp"

namespace synth::c {

/// One controller. The interface is the same for all.
struct Controller {
  /// Lines for the head, on what the moves mean. They need not be safe.
  std::vector<std::string> notes;
  int most_picks = 1;
  /// The members of `synth_state`, and the definitions of the interface's functions.
  std::string members;
  std::string definitions;
};

std::string file_text(const std::vector<std::string>& title, const Controller& controller);

/// Printable ASCII that cannot end a comment, open one, or make a trigraph.
std::string comment_text(std::string_view text);

inline constexpr std::string_view kOverflowText = "{0, 0}";

/// As a `synth_number`'s initialiser, or `kOverflowText` where it does not fit.
std::string number_text(const Rational& value);

/// A line for each kind of move in the rules, and for each variable's symbols.
std::vector<std::string> move_notes(const Rules& rules);
int most_picks(const Rules& rules);

/// Throws `InputError`.
[[noreturn]] void refuse_as_too_large(const std::string& limit);

}  // namespace synth::c
