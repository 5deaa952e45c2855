#include "export/lean/export.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/threads.hpp"
#include "kernel/games/kinds.hpp"
#include "present/explain.hpp"

namespace synth {
namespace {

/// A name, and the file's body.
using LeanBody = std::pair<std::string_view, std::string>;

LeanBody compiled_body(const CompiledGame& game, const Certificate& certificate, const EveryAngleSolver& every_angle) {
  if (game.json()["game"] == "imo2026") return {"Triangle", lean_triangle(certificate, every_angle)};
  if (game.goes_by_colours()) throw InputError("Lean does not take games in which what recurs decides endless play");
  switch (certificate.kind) {
    case ProofKind::kLemmas: return {"Game", lean_of(game, certificate.proofs)};
    case ProofKind::kRegions: break;
    case ProofKind::kAutomata:
      throw InputError(
          "Lean takes no proof by automata. Where the answer is linear, --method attractor looks for one that it "
          "takes");
    case ProofKind::kSums:
      throw InputError("Lean does not take a proof by sums: ask who wins with --method search");
    case ProofKind::kScores: throw InputError("Lean takes one bound of a value at a time: give --side");
  }
  const RegionsInLean lean = lean_regions(certificate);
  return {"Game", std::string(lean_source("turns")) + (lean.needs_field ? lean_sources({"field"}) : "") +
                      game_heading(game) + lean.game + lean.proof + lean_result({lean.claim})};
}

LeanBody lean_body(const Certificate& certificate, const EveryAngleSolver& every_angle) {
  return match(
      *certificate.question, [&](const Stones& game) { return LeanBody("Stones", lean_of(game, certificate.proofs)); },
      [&](const Angel& game) { return LeanBody("Angel", lean_of(game, certificate.proofs)); },
      [&](const Positional& game) { return LeanBody("Game", lean_of(game, certificate.proofs)); },
      [&](const CompiledGame& game) { return compiled_body(game, certificate, every_angle); });
}

}  // namespace

std::string game_heading(const Game& game) {
  return fmt::format("\n/-! ## The game -/\n\n-- The hero is {}, and the foe is {}.\n\n",
                     printable(game.player(Side::kHero)), printable(game.player(Side::kFoe)));
}

std::string lean_file(const Certificate& certificate, const EveryAngleSolver& every_angle) {
  std::pair<std::string_view, std::string> body;
  // For the sake of its deep stack.
  in_parallel(1, [&](int /*thread*/) { body = lean_body(certificate, every_angle); });
  const std::string name = fmt::format("{}_{:08x}", body.first, fingerprint(body.second) >> 32);
  return fmt::format(
      "-- {0}\n-- Written by synth. It needs Lean 4 and no library. The game comes first, and the theorem last.\n\n"
      "namespace {1}\n\nset_option maxRecDepth 100000\nset_option maxHeartbeats 4000000\nset_option "
      "synthInstance.maxSize 100000\n"
      "set_option autoImplicit false\nset_option linter.unusedSimpArgs false\nset_option linter.unusedVariables "
      "false\nset_option linter.unusedSectionVars "
      "false\n\n"
      "{2}\n#print axioms result\n\nend {1}\n",
      printable(headline(certificate)), name, body.second);
}

}  // namespace synth
