#include "export/lean/export.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/threads.hpp"
#include "kernel/games/kinds.hpp"
#include "kernel/sums/question.hpp"
#include "present/explain.hpp"

namespace synth {
namespace {

constexpr std::string_view kNote = "-- Note: ";

struct LeanBody {
  std::string_view name;
  LeanText body;
};

/// Where Lean's time goes with the length of the certificate.
LeanBody at_pace(std::string_view name, std::string text, double characters_in_second) {
  const auto length = static_cast<double>(text.size() - text.find(kCertificateHeading));
  return {name, {std::move(text), length / characters_in_second}};
}

LeanBody finite_body(const Certificate& certificate, const LeanOptions& options) {
  return {"Game", lean_finite(certificate, options)};
}

/// A finite game may have lemmas where Lean cannot take its own proof.
LeanBody own_body(LeanText (*own)(const Certificate&), const CompiledGame& game, const Certificate& certificate,
                  const LeanOptions& options) {
  try {
    return {"Game", own(certificate)};
  } catch (const InputError&) {
    if (!game.rules().finite()) throw;
  }
  return finite_body(certificate, options);
}

LeanBody compiled_body(const CompiledGame& game, const Certificate& certificate, const LeanOptions& options) {
  constexpr double kRegionsPace = 10'000;
  if (game.json()["game"] == "imo2026") return at_pace("Triangle", lean_triangle(certificate, options), kRegionsPace);
  if (sums::asks_nimber(game)) throw InputError("Lean states who wins, and no nimber: ask without --nimber");
  switch (certificate.kind) {
    case ProofKind::kRegions: break;
    case ProofKind::kAutomata: return own_body(lean_automata, game, certificate, options);
    case ProofKind::kBoards: return own_body(lean_plans, game, certificate, options);
    case ProofKind::kSums:
    case ProofKind::kLemmas:
    case ProofKind::kThreats:
    case ProofKind::kScores: return finite_body(certificate, options);
  }
  if (auto listed = lean_endless_states(certificate)) return {"Game", *std::move(listed)};
  const RegionsInLean lean = lean_regions(certificate);
  return at_pace("Game",
                 std::string(lean_source("turns")) + (game.goes_by_colours() ? lean_sources({"endless"}) : "") +
                     (lean.needs_field ? lean_sources({"field"}) : "") + game_heading(game) + lean.game + lean.proof +
                     lean_result({lean.claim}),
                 kRegionsPace);
}

LeanBody lean_body(const Certificate& certificate, const LeanOptions& options) {
  return match(
      *certificate.question,
      [&](const Stones& game) { return at_pace("Stones", lean_of(game, certificate.proofs), 10'000); },
      [&](const Angel& game) { return at_pace("Angel", lean_of(game, certificate.proofs), 10'000); },
      [&](const Positional& game) { return at_pace("Game", lean_of(game, certificate.proofs), 10'000); },
      [&](const CompiledGame& game) { return compiled_body(game, certificate, options); });
}

std::string notes_on(const LeanText& body) {
  constexpr double kMinute = 60;
  std::string notes;
  if (body.text.find("by native_decide") != std::string::npos) {
    notes += fmt::format(
        "{}The proof uses native_decide, so it also trusts Lean's compiler, interpreter and runtime.\n", kNote);
  }
  if (body.seconds > kMinute) {
    const double minutes = std::round(body.seconds / kMinute);
    notes += fmt::format("{}Lean will take about {:.0f} minute{} of processor time.\n", kNote, minutes,
                         minutes > 1 ? "s" : "");
  }
  return notes;
}

}  // namespace

std::string game_heading(const Game& game) {
  return fmt::format("\n/-! ## The game -/\n\n-- The hero is {}, and the foe is {}.\n\n",
                     printable(game.player(Side::kHero)), printable(game.player(Side::kFoe)));
}

std::string lean_notes(std::string_view file) {
  std::string notes;
  const std::string_view head = file.substr(0, file.find("\n\n") + 1);
  for (std::size_t at = 0; (at = head.find('\n' + std::string(kNote), at)) != std::string_view::npos;) {
    at += 1 + kNote.size();
    notes += head.substr(at, head.find('\n', at) + 1 - at);
  }
  return notes;
}

std::string lean_file(const Certificate& certificate, const LeanOptions& options) {
  LeanBody made;
  // For the sake of its deep stack.
  in_parallel(1, [&](int /*thread*/) { made = lean_body(certificate, options); });
  const std::string name = fmt::format("{}_{:08x}", made.name, fingerprint(made.body.text) >> 32);
  return fmt::format(
      "-- {0}\n-- Written by synth. It needs Lean 4 and no library. The game comes first, and the theorem last.\n{3}\n"
      "{4}namespace {1}\n\nset_option maxRecDepth 100000\nset_option maxHeartbeats 4000000\nset_option "
      "synthInstance.maxSize 100000\n"
      "set_option autoImplicit false\nset_option linter.unusedSimpArgs false\nset_option linter.unusedVariables "
      "false\nset_option linter.unusedSectionVars "
      "false\n\n"
      "{2}\n#print axioms result\n\nend {1}\n",
      printable(headline(certificate)), name, made.body.text, notes_on(made.body),
      made.body.text.find(kReflByKernel) == std::string::npos ? "" : kTacticImports);
}

}  // namespace synth
