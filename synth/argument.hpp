// The last step of an engine whose proof is the value of one key.
#pragma once

#include "kernel/games/compiled.hpp"
#include "synth/ask.hpp"

namespace synth {

/// Writes the certificate, reads it back and checks it, and only then publishes it. The key is also the method's name.
void publish_argument(const CompiledGame& game, const Verdict& claim, ProofKind kind, const char* key, Json proof,
                      const Settings& settings, const Publish& publish);

}  // namespace synth
