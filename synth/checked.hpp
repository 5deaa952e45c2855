// The one way from an engine's certificate to an answer.
#pragma once

#include <optional>
#include <string>

#include "synth/ask.hpp"

namespace synth {

/// Writes the certificate to bytes, and checks what is read back from them. Throws `Refusal` if that fails.
Findings checked(Certificate certificate, const Settings& settings, std::string method,
                 std::optional<std::string> solver = std::nullopt);

}  // namespace synth
