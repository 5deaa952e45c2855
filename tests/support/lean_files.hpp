// Exports, and what Lean makes of them. SYNTH_LEAN names Lean 4, which `scripts/test --all` installs.
#pragma once

#include "testing.hpp"

namespace synth::test {

Ran lean(const Command& arguments);
/// A number from the environment.
Count lean_setting(const char* name, Count otherwise);
std::string exported(const Scratch& scratch, std::string_view question, const Command& more = {});

void require_accepted(const Scratch& scratch, const std::string& text);
void require_accepted(const Scratch& scratch, const std::string& text, std::string_view theorem);
/// Replaces what follows `marker` in the certificate, up to `end`.
void require_refused(const Scratch& scratch, std::string text, std::string_view marker, char end,
                     std::string_view wrong);
/// Lean takes seconds to read a checker, so these files go into the first, and share one copy. It must accept the
/// `right` ones, and reject each `wrong` one for its theorems, and not for its spelling.
void require_told_apart(const Scratch& scratch, const std::vector<std::string>& right,
                        const std::vector<std::string>& wrong);

/// Puts more into the file's namespace.
std::string extended(std::string text, const std::string& more);
/// The file, with a change wherever it has that text.
std::string changed(const std::string& text, std::string_view from, std::string_view to);

}  // namespace synth::test
