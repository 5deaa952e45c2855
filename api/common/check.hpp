// The check of a certificate, and what it reports. `synth-check` links this folder of api/ alone.
#pragma once

#include "base/json.hpp"
#include "strategy/check_options.hpp"
#include "strategy/findings.hpp"

namespace synth {

/// Throws `Refusal` unless every part holds, and is about the game of the files `against`, if there are any.
Findings checked(Certificate certificate, const std::vector<std::string>& against, const CheckOptions& options);

/// What each part proves, and about which game. The findings must have a certificate.
Json check_json(const Findings& findings, double seconds);
std::string check_text(const Findings& findings, double seconds);

}  // namespace synth
