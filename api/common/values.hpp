// The value of an option, from its text. Each failure is an `InputError` that names the flag.
#pragma once

#include "base/text.hpp"

namespace synth {

Count parse_count(const std::string& flag, const std::string& text, Count least, Count most);

/// The place of the text, in any case, among `words` such as "json|packed".
int parse_choice(const std::string& flag, const std::string& text, const std::string& words);

}  // namespace synth
