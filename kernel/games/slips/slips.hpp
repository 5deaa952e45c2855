// What can be read, but is surely not what its author meant. It is refused in a question that is being asked, and never
// in a stored certificate, whose source keeps the meaning that it was proved in.
#pragma once

#include "kernel/games/front_end.hpp"

namespace synth {

/// Throws `InputError` where U+2028 or its kind stands within a line: some editors show two lines there, and some one.
void refuse_odd_line_ends(std::string_view text, const std::string& source);

/// Throws `InputError` for the first. `source` is what a reader made of the files.
void refuse_slips(const std::vector<SourceFile>& files, const Source& source);

}  // namespace synth
