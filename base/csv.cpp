#include "base/csv.hpp"

#include "base/text.hpp"

namespace synth {

std::string csv_text(const std::vector<std::vector<std::string>>& rows) {
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    for (const std::string& given : row) {
      const std::string field =
          (given.find_first_of("=+-@") == 0 && !parse_integer(given) ? "'" : "") + printable(given);
      text += field.find_first_of(",\"") == std::string::npos ? field : '"' + replaced(field, "\"", "\"\"") + '"';
      text += &given == &row.back() ? '\n' : ',';
    }
  }
  return text;
}

}  // namespace synth
