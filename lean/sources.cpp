#include "lean/sources.hpp"

#include <map>

#include "base/text.hpp"

namespace synth {

std::string_view lean_source(std::string_view name) {
  static const std::map<std::string_view, std::string_view> sources = {
#include "lean_sources.inc"
  };
  return sources.at(name);
}

std::string filled_in(std::string_view source, const std::vector<std::pair<std::string, std::string>>& values) {
  std::string text(source);
  for (const auto& [key, value] : values) text = replaced(std::move(text), "@" + key + "@", value);
  return text;
}

}  // namespace synth
