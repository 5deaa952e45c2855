#include "api/common/report.hpp"

#include <fmt/format.h>

#include "base/stats.hpp"
#include "kernel/rules/rules.hpp"
#include "present/explain.hpp"

namespace synth {
namespace {

std::string how_found(const std::string& method, const std::optional<std::string>& solver) {
  const std::string name = solver == "z3" ? "Z3" : "CaDiCaL";
  if (method == "template") return solver ? "a template, filled in by a model from " + name : "a template";
  if (method == "qbf") return "the unrolled QBF, solved ply by ply" + (solver ? " on " + name : "");
  if (method == "formulas") return "a formula that fits the small cases";
  if (method == "automata") return "a guess from the small cases, proved by automata";
  if (method == "invariant") return "an invariant that was guessed on small boards";
  if (method == "attractor") return solver ? "the attractor, from the models of Z3" : "the attractor";
  if (method == "sums") return "taking the game apart into a sum";
  if (method == "threats") return "a search by threats";
  return method == "search" ? "the lemma search" : method;
}

std::string advice(Reason reason) {
  const Count positions = stats().positions;
  const std::string work = positions == 0 ? "" : fmt::format("The search had seen {}. ", plural(positions, "position"));
  if (reason == Reason::kNoTemplate) return "Without --method template, the search would try.\n";
  if (reason != Reason::kTimeout && reason != Reason::kMemory) return "";
  return fmt::format("{}Try a larger {}, or a smaller case first.\n", work,
                     reason == Reason::kTimeout ? "--timeout" : "--memory");
}

}  // namespace

std::string verdict_text(const Findings& findings, double seconds) {
  std::string text;
  if (findings.reason != Reason::kNone) {
    // The first line of the detail goes in brackets, and any others below.
    const std::string brief = findings.detail.substr(0, findings.detail.find('\n'));
    text = fmt::format("Unknown: {}{}, after {:.2f} s.{}\n", name_of(findings.reason),
                       brief.empty() ? "" : " (" + brief + ")", seconds, findings.detail.substr(brief.size())) +
           advice(findings.reason);
  }
  if (!findings.certificate) return text;
  const auto answer = findings.verdict().answer;
  return text + fmt::format("{}: {}\n", answer ? (*answer ? "True" : "False") : "Proved so far",
                            headline(*findings.certificate));
}

std::string brief_strategy(const Findings& findings) {
  return findings.certificate ? strategy_text(*findings.certificate, Detail::kBrief, use_colour()) + '\n' : "";
}

std::string provenance_text(const Findings& findings, double seconds) {
  if (!findings.certificate) return "";
  const Certificate& certificate = *findings.certificate;
  std::string text;
  if (findings.validation.move) {
    const Game& game = *certificate.question;
    const auto referee = make_referee(
        *at_bound(game, certificate.proofs.empty() ? game.bound.value_or(kEver) : certificate.proofs.back()->bound));
    text += fmt::format("{} first move: {}, for {}\n", certificate.kind == ProofKind::kScores ? "Best" : "Winning",
                        printable(referee->describe(referee->parse(*findings.validation.move))),
                        printable(game.player(referee->mover())));
  }
  if (findings.method) text += fmt::format("Found by {}.\n", how_found(*findings.method, findings.solver));
  return text + fmt::format("Checked in full without a solver, then by {} on the literal rules. {:.2f} s in all.\n",
                            plural(findings.validation.playouts, "playout"), seconds);
}

std::string findings_text(const Findings& findings, double seconds) {
  return verdict_text(findings, seconds) + provenance_text(findings, seconds);
}

}  // namespace synth
