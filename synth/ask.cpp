#include "synth/ask.hpp"

#include "base/threads.hpp"
#include "kernel/games/kinds.hpp"
#include "synth/schedules.hpp"

namespace synth {

Findings ask(const Question& question, const Settings& settings, const Publish& publish) {
  Findings findings;
  const Publish note = [&](const Findings& latest) {
    findings = latest;
    if (publish) publish(latest);
  };
  try {
    in_parallel(1, [&](int /*thread*/) { match(*question, [&](const auto& game) { decide(game, settings, note); }); });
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
