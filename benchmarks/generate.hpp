// Writes a suite: its instances, their certificates, a manifest and the families' descriptions.
#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

namespace synth {

/// Returns how many instances it wrote. The same seed gives the same bytes.
Count generate_suite(const Path& folder, const std::string& suite, std::uint64_t seed, std::ostream& progress);

}  // namespace synth
