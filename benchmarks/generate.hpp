// Writes a suite: its instances, their certificates, a manifest and the families' descriptions.
#pragma once

#include "base/files.hpp"
#include "benchmarks/families/family.hpp"

namespace synth {

/// Returns how many instances it wrote. The same seed gives the same bytes.
Count generate_suite(const Path& folder, const std::string& suite, std::uint64_t seed, std::ostream& progress);
/// The same for a user's own questions. An answer that takes over so many seconds is left unknown.
Count generate_family(const Path& folder, const Subjects& subjects, double seconds, std::ostream& progress);

}  // namespace synth
