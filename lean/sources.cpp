#include "lean/sources.hpp"

#include <map>

namespace synth {

std::string_view lean_source(std::string_view name) {
  static const std::map<std::string_view, std::string_view> sources = {
#include "lean_sources.inc"
  };
  return sources.at(name);
}

std::string filled_in(std::string_view source, const std::vector<std::pair<std::string, std::string>>& values) {
  std::string text(source);
  for (const auto& [key, value] : values) {
    const std::string mark = "@" + key + "@";
    for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos; at += value.size())
      text.replace(at, mark.size(), value);
  }
  return text;
}

}  // namespace synth
