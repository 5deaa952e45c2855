#include "synth/ask.hpp"

#include <cmath>

#include "base/threads.hpp"
#include "synth/schedules.hpp"

namespace synth {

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

Findings ask(const Question& question, const Settings& settings, const Publish& publish) {
  Findings findings;
  const Publish note = [&](const Findings& latest) {
    findings = latest;
    if (publish) publish(latest);
  };
  try {
    in_parallel(1,
                [&](int /*thread*/) { 
      if (const auto* monotone = question.as<ArenaGame>()) decide(*monotone, settings, note);
      if (const auto* triangle = question.as<Triangle>()) decide(*triangle, settings, note);
    });
  } catch (const Stopped& stop) {
    findings.reason = stop.reason;
    findings.detail = stop.what();
  } catch (const std::bad_alloc&) {
    findings.reason = Reason::kMemory;
  }
  if (findings.verdict().answer) findings.reason = Reason::kNone;
  return findings;
}

}  // namespace synth
