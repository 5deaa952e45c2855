#include "cli/report.hpp"

#include <fmt/format.h>

#include <cmath>

#include "cli/show/explain.hpp"

namespace synth {
namespace {

std::string how_found(const std::string& method, std::optional<Backend> solver) {
  const std::string name = solver == Backend::kZ3 ? "Z3" : "CaDiCaL";
  if (method == "template") return "a template, filled in by a model from " + name;
  if (method == "qbf") return "the unrolled QBF, solved ply by ply" + (solver ? " on " + name : "");
  if (method == "attractor") return solver ? "the attractor, from the models of Z3" : "the attractor";
  return method == "search" ? "the lemma search" : method;
}

}  // namespace

Json findings_json(const Findings& findings, const std::optional<Question>& question, double seconds) {
  Json json = question ? verdict_json(findings.verdict(), *question) : Json{{"answer", nullptr}};
  json["move"] = or_null(findings.validation.move);
  json["checked"] = findings.certificate.has_value();
  json["playouts"] = findings.validation.playouts;
  json["method"] = or_null(findings.method);
  json["solver"] = findings.solver ? Json(name_of(*findings.solver)) : Json();
  json["reason"] = findings.reason == Reason::kNone ? Json() : Json(name_of(findings.reason));
  if (!findings.detail.empty()) json["detail"] = findings.detail;
  json["seconds"] = std::round(seconds * 1e4) / 1e4;
  return json;
}

std::string findings_text(const Findings& findings, double seconds, bool with_strategy) {
  std::string text;
  if (findings.reason != Reason::kNone) {
    text = fmt::format("Unknown: {}{}, after {:.2f} s.\n", name_of(findings.reason), findings.detail.empty() ? "" : " (" + findings.detail + ")", seconds);
  }
  if (!findings.certificate) return text;
  const Certificate& certificate = *findings.certificate;
  const auto answer = certificate.claim.answer;
  text += fmt::format("{}: {}\n", answer ? (*answer ? "True" : "False") : "Proved so far", headline(certificate));
  if (with_strategy) text += strategy_text(certificate, Detail::kBrief, use_colour()) + '\n';
  if (findings.validation.move) text += fmt::format("Winning first move: {}\n", printable(*findings.validation.move));
  if (findings.method) text += fmt::format("Found by {}.\n", how_found(*findings.method, findings.solver));
  return text + fmt::format("Checked in full without a solver, then by {} on the literal rules. {:.2f} s in all.\n",
                            plural(findings.validation.playouts, "playout"), seconds);
}

}  // namespace synth
