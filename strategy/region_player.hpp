// A checked proof over whole numbers and reals, as a player of the literal game.
#pragma once

#include "kernel/regions/regions.hpp"
#include "strategy/check_options.hpp"
#include "strategy/player.hpp"

namespace synth {

/// `parameters` are the open ones' values. Null where the proof has no rule for that start. The proof must outlive it.
std::unique_ptr<Player> region_player(const Rules& rules, const RegionProof& proof, const Values& parameters);

/// From a few starts that the proof covers. Throws `Refusal` if it ever loses.
Validation play_out_regions(const CompiledGame& game, const Rules& rules, const RegionProof& proof,
                            const CheckOptions& options);

}  // namespace synth
