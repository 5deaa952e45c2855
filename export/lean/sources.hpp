// The Lean files of this folder, which the build embeds, and the parts that every export has.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace synth {

/// `name` is without its extension.
std::string_view lean_source(std::string_view name);

/// Several, each after a blank line.
std::string lean_sources(std::initializer_list<std::string_view> names);

inline constexpr std::string_view kCertificateHeading = "\n/-! ## The certificate -/\n\n";

struct LeanClaim {
  std::string statement;
  std::string proof;
};
/// `theorem result`, which is their conjunction.
std::string lean_result(const std::vector<LeanClaim>& claims);

/// Puts each value in place of its @KEY@.
std::string filled_in(std::string_view source, const std::vector<std::pair<std::string, std::string>>& values);

}  // namespace synth
