#include "kernel/games/slips/slips.hpp"

#include <fmt/format.h>

#include "kernel/games/gdl/slips.hpp"
#include "kernel/games/slips/program.hpp"

namespace synth {
namespace {

void refuse_slips_of(const gdl::Match& match) {
  refuse_rules_without_arrows(match.description);
  const std::vector<std::string> undefined = undefined_predicates(match.description, {gdl::kGoal});
  if (!undefined.empty()) throw InputError(undefined[0]);
  refuse_broken_states(match);
}

}  // namespace

void refuse_odd_line_ends(std::string_view text, const std::string& source) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kEnds = {{{"\u2028", "U+2028"},
                                                                                   {"\u2029", "U+2029"},
                                                                                   {"\xc2\x85", "U+0085"},
                                                                                   {"\f", "a form feed"},
                                                                                   {"\v", "a vertical tab"}}};
  for (const auto& [end, name] : kEnds) {
    if (text.find(end) == std::string_view::npos) continue;
    for (Lines lines(text, source); const auto line = lines.next();) {
      if (trimmed(*line).find(end) != std::string::npos)
        lines.fail(fmt::format("this line holds {}, which could end it or not: put a line end or a space there", name));
    }
  }
}

void refuse_slips(const std::vector<SourceFile>& files, const Source& source) {
  for (const SourceFile& file : files) refuse_odd_line_ends(file.text, file.name);
  if (const auto* program = std::get_if<std::shared_ptr<const language::Program>>(&source)) refuse_slips(**program);
  if (const auto* match = std::get_if<std::shared_ptr<const gdl::Match>>(&source)) refuse_slips_of(**match);
}

}  // namespace synth
