#include "synth/argument.hpp"

#include <memory>
#include <utility>

#include "base/budget.hpp"
#include "base/json.hpp"
#include "base/stats.hpp"
#include "strategy/validation.hpp"

namespace synth {

void publish_argument(const CompiledGame& game, const Verdict& claim, ProofKind kind, const char* key, Json proof,
                      const Settings& settings, const Publish& publish) {
  Certificate certificate{game, claim};
  Json argument;
  argument[key] = std::move(proof);
  certificate.kind = kind;
  certificate.argument = std::make_shared<const Json>(std::move(argument));
  announce("checking the proof");
  Validation validation;
  {
    const Stopwatch watch(stats().checking);
    validation = check_certificate(read_back(certificate, settings.encoding), settings.check);
  }
  publish({certificate, validation, key});
}

}  // namespace synth
