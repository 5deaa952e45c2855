#include "kernel/certificate/certificate.hpp"

#include "base/json.hpp"
#include "kernel/proofs/require.hpp"
#include "kernel/regions/regions.hpp"

namespace synth {

Json verdict_json(const Verdict& verdict, const Question& question) {
  Json json = {{"answer", or_null(verdict.answer)}};
  if (const auto* compiled = only<CompiledGame>(*question);
      compiled != nullptr && !compiled->rules().parameters.empty()) {
    json["condition"] = or_null(verdict.condition);
    if (verdict.automaton) json["automaton"] = Json::parse(*verdict.automaton);
  } else if (!question->bound) {
    json["value"] = or_null(verdict.value);
    json["lower"] = or_null(verdict.lower);
    json["upper"] = or_null(verdict.upper);
  }
  question->write_own_claim(verdict, json);
  return json;
}

}  // namespace synth
