#include "strategy/findings.hpp"

#include <cmath>

#include "base/json.hpp"
#include "strategy/set_words.hpp"

namespace synth {

std::vector<std::string> warnings_of(const Findings& findings, const std::optional<Question>& question) {
  return question ? joined((*question)->warnings, findings.warnings) : findings.warnings;
}

Json findings_json(const Findings& findings, const std::optional<Question>& question, double seconds) {
  Json json = question ? verdict_json(findings.verdict(), *question) : Json{{"answer", nullptr}};
  if (const auto* compiled = question ? only<CompiledGame>(**question) : nullptr; json.contains("condition")) {
    if (const auto words = claim_words(*compiled, findings.verdict())) json["words"] = words->holds;
  }
  json["move"] = or_null(findings.validation.move);
  json["checked"] = findings.certificate.has_value();
  json["playouts"] = findings.validation.playouts;
  json["method"] = or_null(findings.method);
  json["solver"] = or_null(findings.solver);
  json["reason"] = findings.reason == Reason::kNone ? Json() : Json(name_of(findings.reason));
  if (const auto warnings = warnings_of(findings, question); !warnings.empty()) json["warnings"] = warnings;
  if (!findings.detail.empty()) json["detail"] = findings.detail;
  json["seconds"] = std::round(seconds * 1e4) / 1e4;
  return json;
}

}  // namespace synth
