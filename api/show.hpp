// A checked certificate in each of its forms.
#pragma once

#include "api/synth.hpp"
#include "kernel/certificate/certificate.hpp"

namespace synth {

/// The certificate, unless only one of its further parts has the strategy that is wanted: the player's own, or one
/// `against` the player. Throws `InputError` where the game has no such player.
const Certificate& part_for(const Certificate& certificate, const std::optional<std::string>& player,
                            bool against = false);

/// Throws `InputError` where it has no such form, or no strategy for the side.
std::string shown(const Certificate& certificate, Form form, const Options& options, bool colour = false);

}  // namespace synth
