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

std::vector<std::string> lean_paragraphs(std::string_view name) {
  const std::string source = std::string(lean_source(name)) + '\n';
  std::vector<std::string> paragraphs;
  for (std::size_t start = 0; start < source.size(); start += paragraphs.back().size())
    paragraphs.push_back(source.substr(start, source.find("\n\n", start) + 2 - start));
  return paragraphs;
}

std::string lean_functions(std::string_view text) {
  std::string used;
  for (const std::string& paragraph : lean_paragraphs("functions")) {
    const std::string_view name = split_words(std::string_view(paragraph).substr(paragraph.find("def ")))[1];
    if (text.find('(' + std::string(name) + ' ') != std::string_view::npos) used += paragraph;
  }
  return used;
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
