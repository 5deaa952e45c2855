// The Lean files of this folder, which the build embeds.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace synth {

/// `name` is without its extension.
std::string_view lean_source(std::string_view name);

/// Puts each value in place of its @KEY@.
std::string filled_in(std::string_view source, const std::vector<std::pair<std::string, std::string>>& values);

}  // namespace synth
