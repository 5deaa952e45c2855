// A winner's strategy as one file of C99: see docs/controllers.md.
#pragma once

#include <optional>
#include <string>

#include "kernel/certificate/certificate.hpp"

namespace synth {

/// Of a checked certificate. With no side, it is the winner's, and the hero's where that depends on open parameters.
/// Throws `InputError` where there is no such strategy, or it is too large.
std::string c_file(const Certificate& certificate, std::optional<Side> side);

}  // namespace synth
