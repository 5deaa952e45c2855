// The question about a nimber, and its answer as JSON.
#pragma once

#include "kernel/games/compiled.hpp"
#include "kernel/proofs/verdict.hpp"

namespace synth::sums {

/// Whether the question is the game's nimber.
bool asks_nimber(const Game& game);

/// The keys of the answer to a question about a nimber, and back.
void write_nimber_claim(const CompiledGame& game, const Verdict& claim, Json& json);
void read_nimber_claim(const Field& head, Verdict& claim);

}  // namespace synth::sums
