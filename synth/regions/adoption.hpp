// From a guess at who wins at each head of a loop to both sides' rules, with terms for their picks.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "kernel/regions/regions.hpp"

namespace synth {

/// By head, where each side wins.
using RegionGuess = std::map<PlaceId, Both<Side, Expr>>;

/// Checked proofs that cover every start. Nothing where the guess is wrong or not linear, or so many questions do not
/// suffice.
std::optional<std::vector<RegionProof>> proofs_of_guess(Rules& rules, const RegionGuess& guess, std::uint64_t seed,
                                                        Count most_questions);

}  // namespace synth
