// The whole check of a certificate: by the kernel, and then by playouts on the literal rules. Those guard against a
// mistake in a compiler or an arena. They can only refuse, so they are not trusted.
#pragma once

#include "kernel/certificate/certificate.hpp"
#include "strategy/check_options.hpp"
#include "strategy/player.hpp"

namespace synth {

/// These throw `Refusal` unless the proofs hold, and show exactly the claim.
Validation check_certificate(const Certificate& certificate, const CheckOptions& options);
Validation check_proof(const Game& game, const Proof& proof, const CheckOptions& options);

/// Adds one proof's playouts to the total, and its move if that wins the question as a whole.
void add_validation(Validation& total, const Validation& one, const Game& game, const Proofs& proofs, Side side);

}  // namespace synth
