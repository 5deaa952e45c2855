// A question as a file for other solvers.
#pragma once

#include "api/request.hpp"

namespace synth {

/// The path's extension is the format. Returns "file", "format" and then the sizes. Throws `InputError`.
Json emit_question(const QuestionFlags& flags, const Enquiry& enquiry, const Path& path);

}  // namespace synth
