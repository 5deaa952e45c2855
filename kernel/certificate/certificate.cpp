#include "kernel/certificate/certificate.hpp"

#include "kernel/proofs/require.hpp"
#include "kernel/regions/regions.hpp"

namespace synth {

Validation check_certificate(const Certificate& certificate, const CheckOptions& options) {
  for (const Certificate& more : certificate.also) check_certificate(more, options);
  const auto check = [&](const auto& game, const auto& proof) {
    require(verdict_of(game, proof) == certificate.claim, "the claim is not what the proof is for");
    return check_proofs(game, proof, options);
  };
  if (certificate.regions)
    return check_regions(*certificate.question.as<CompiledGame>(), *certificate.regions, certificate.claim, options);
  if (certificate.levels) return check(certificate.levels->game, certificate.levels->proof);
  return check(*certificate.question.as<RefereedGame>(), certificate.proofs);
}

Json verdict_json(const Verdict& verdict, const Question& question) {
  Json json = {{"answer", or_null(verdict.answer)}};
  if (const auto* triangle = question.as<Triangle>()) {
    json[triangle->theta ? "cuts" : "thetas"] = triangle->theta ? or_null(verdict.cuts) : or_null(verdict.thetas);
  } else if (const auto* compiled = question.as<CompiledGame>();
             compiled != nullptr && !compiled->rules().parameters.empty()) {
    json["condition"] = or_null(verdict.condition);
  } else if (!question.as<RefereedGame>()->bound) {
    json["value"] = or_null(verdict.value);
    json["lower"] = or_null(verdict.lower);
    json["upper"] = or_null(verdict.upper);
  }
  return json;
}

}  // namespace synth
