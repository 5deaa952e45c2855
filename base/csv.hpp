// Tables as CSV.
#pragma once

#include <string>
#include <vector>

namespace synth {

/// Each field is quoted where needed, and is never read as a formula by a spreadsheet.
std::string csv_text(const std::vector<std::vector<std::string>>& rows);

}  // namespace synth
