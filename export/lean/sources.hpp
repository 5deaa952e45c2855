// The Lean files of this folder, which the build embeds, and the parts that every export has.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace synth {

/// `name` is without its extension.
std::string_view lean_source(std::string_view name);

/// Several, each after a blank line.
std::string lean_sources(std::initializer_list<std::string_view> names);

/// The parts of a source that blank lines set apart, each with a blank line after it.
std::vector<std::string> lean_paragraphs(std::string_view name);
/// The definitions of functions.lean that the text calls.
std::string lean_functions(std::string_view text);

/// Part of a file, and about how many seconds one core takes to check it.
struct LeanText {
  std::string text;
  double seconds = 0;
};

inline constexpr std::string_view kCertificateHeading = "\n/-! ## The certificate -/\n\n";

/// A tactic that leaves a proof by reflexivity to Lean's kernel alone, which is far quicker than the elaborator on some
/// terms. A file that has it needs those two modules of Lean itself.
inline constexpr std::string_view kReflByKernel = "run_tac do (← Lean.Elab.Tactic.getMainGoal).refl (check := false)";
inline constexpr std::string_view kTacticImports = "import Lean.Elab.Tactic.Basic\nimport Lean.Meta.Tactic.Refl\n\n";

struct LeanClaim {
  std::string statement;
  std::string proof;
};
/// `theorem result`, which is their conjunction.
std::string lean_result(const std::vector<LeanClaim>& claims);

/// Puts each value in place of its @KEY@.
std::string filled_in(std::string_view source, const std::vector<std::pair<std::string, std::string>>& values);

}  // namespace synth
