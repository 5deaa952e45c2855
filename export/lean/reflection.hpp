// Comparisons as data for the checker in arithmetic.lean. Lean unfolds the data to the comparisons as they are written.
#pragma once

#include <string>

#include "export/lean/meaning.hpp"

namespace synth {

bool mentions_reals(const Phrase& phrase);

/// A term that takes a proof of each claim, and gives `False`. Throws `InputError` where it finds none.
std::string lean_contradiction(const Meaning::Claims& claims);

}  // namespace synth
