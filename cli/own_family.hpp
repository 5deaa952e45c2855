// A user's questions, as instances of a suite.
#pragma once

#include "benchmarks/families/family.hpp"

namespace synth {

/// Each question is a command line, which may have ranges. `formats` are extensions. Throws `InputError`.
Subjects own_subjects(const std::vector<std::string>& questions, const std::vector<std::string>& formats);

}  // namespace synth
