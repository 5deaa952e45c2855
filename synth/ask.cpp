#include "synth/ask.hpp"

#include "base/threads.hpp"
#include "synth/schedules.hpp"

namespace synth {

Findings ask(const Question& question, const Settings& settings, const Publish& publish) {
  Findings findings;
  const Publish note = [&](const Findings& latest) {
    findings = latest;
    if (publish) publish(latest);
  };
  try {
    in_parallel(1, [&](int /*thread*/) {
      if (const auto* monotone = question.as<ArenaGame>()) decide(*monotone, settings, note);
      if (const auto* compiled = question.as<CompiledGame>()) decide(*compiled, settings, note);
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
