// A certificate as one Lean 4 file that needs no library.
#pragma once

#include "check/certificate.hpp"
#include "games/angel/angel.hpp"
#include "games/stones/stones.hpp"

namespace synth {

/// The certificate must be checked. Throws `InputError`, naming it, for a kind that Lean cannot take.
std::string lean_file(const Certificate& certificate);

/// Each game's definitions, data and `theorem result`. No text of the user's goes into them.
std::string lean_of(const Stones& game, const Proofs& proofs);
std::string lean_of(const Angel& game, const Proofs& proofs);

}  // namespace synth
