#include "export/lean/sources.hpp"

#include <map>

#include "base/text.hpp"

namespace synth {

std::string_view lean_source(std::string_view name) {
  static const std::map<std::string_view, std::string_view> sources = {
#include "lean_sources.inc"
  };
  return sources.at(name);
}

std::string lean_sources(std::initializer_list<std::string_view> names) {
  std::string text;
  for (const std::string_view name : names) text += '\n' + std::string(lean_source(name));
  return text;
}

std::string lean_result(const std::vector<LeanClaim>& claims) {
  const LeanClaim& first = claims.at(0);
  const LeanClaim both{first.statement + " ∧ " + claims.back().statement,
                       "⟨" + first.proof + ",\n   " + claims.back().proof + "⟩"};
  const LeanClaim& all = claims.size() == 1 ? first : both;
  return "\n/-! ## The answer -/\n\ntheorem result : " + all.statement + " :=\n  " + all.proof + '\n';
}

std::string filled_in(std::string_view source, const std::vector<std::pair<std::string, std::string>>& values) {
  std::string text(source);
  for (const auto& [key, value] : values) text = replaced(std::move(text), "@" + key + "@", value);
  return text;
}

}  // namespace synth
